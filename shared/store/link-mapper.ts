import type { Link } from '../formats/html/facts.ts';

/**
 * Maps the links of each page of a leg in turn. A menu or a footer holds the links of the page before, at the
 * same distance from the start or the end, and those get their earlier values. `convert` gets the URLs of the others.
 */
export function linkMapper<Value>(convert: (urls: string[]) => Value[]): (links: readonly Link[]) => Value[] {
  let lastLinks: readonly Link[] = [];
  let lastValues: Value[] = [];
  return (links) => {
    const values = new Array<Value>(links.length);
    const others: number[] = [];
    const shift = lastLinks.length - links.length;
    for (let index = 0; index < links.length; index++) {
      const { url } = links[index] as Link;
      if (index < lastLinks.length && lastLinks[index]?.url === url) values[index] = lastValues[index] as Value;
      else if (index + shift >= 0 && lastLinks[index + shift]?.url === url)
        values[index] = lastValues[index + shift] as Value;
      else others.push(index);
    }
    convert(others.map((index) => (links[index] as Link).url)).forEach((value, place) => {
      values[others[place] as number] = value;
    });
    if (links.length > 0) {
      lastLinks = links;
      lastValues = values;
    }
    return values;
  };
}
