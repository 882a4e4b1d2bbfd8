// Gathers what a page says, as it is written. URLs are resolved afterwards, since a late <base> applies to all of them.
import { decodeHTML } from 'entities/decode';
import { type Element, IN, IS, positionOf } from './elements.ts';
import type { LinkPosition, PageResource } from './facts.ts';
import { fragmentOf, idsInText } from './fragments.ts';
import { LIMITS, label } from './limits.ts';
import type { Markup } from './markup.ts';
import { Metadata } from './metadata.ts';
import { isExecutable, ResourceList } from './resources.ts';
import { isJsonLd, StructuredDataList } from './structured-data.ts';
import { PageText } from './text.ts';
import type { Tag } from './tokens.ts';
import type { Visitor } from './walk.ts';

export interface Anchor {
  readonly href: string;
  /** The place that it leads to, unless a script takes the click. */
  readonly fragment: string | null;
  readonly nofollow: boolean;
  readonly position: LinkPosition;
  /** The title attribute, else the alt text of an image. */
  fallback: string | undefined;
  /** The stretch of `PageText` inside it. */
  readonly start: number;
  end: number | undefined;
}

const NOFOLLOW = /(^|[\s,])(nofollow|ugc|sponsored)([\s,]|$)/i;
const SCRIPT_URL = /^\s*javascript:/i;
const ROUTE_IN_FRAGMENT = /#!|#\/./;

const isControl = (tag: Tag): boolean => tag.hasEventHandler || /^(button|tab)$/.test(tag.attribute('role') ?? '');

export class Collector implements Visitor {
  readonly metadata = new Metadata();
  readonly content: PageText;
  readonly anchors: Anchor[] = [];
  readonly uncrawlableLinks = new Set<string>();
  private readonly resourceList = new ResourceList();
  readonly resources: readonly PageResource[] = this.resourceList.items;
  readonly headings: { level: number; start: number; end: number | undefined }[] = [];
  readonly structuredData = new StructuredDataList();
  /** What a fragment can name: each `id` and `<a name>`. */
  readonly placeNames: string[] = [];
  scriptable = false;
  private anchor: Anchor | undefined;
  private heading: { end: number | undefined } | undefined;

  constructor(htmlLength: number) {
    this.content = new PageText(htmlLength);
  }

  id(id: string): void {
    this.placeNames.push(id);
  }

  open(tag: Tag, place: number, content: string): void {
    const { traits } = tag;
    if (content && tag.name !== 'style') for (const id of idsInText(content)) this.placeNames.push(id);
    if (traits & IS.block) this.content.endBlock();
    if (tag.notable) this.readAnyElement(tag, place);
    if (traits & IS.anchor) this.openAnchor(tag, place);
    else if (tag.name === 'script') this.readScript(tag, place, content);
    else if (place & IN.foreign) return;
    else if (traits & IS.heading) this.openHeading(tag, place);
    else if (traits & IS.informative) this.readElement(tag, place, content);
  }

  close({ name, traits }: Element): void {
    if (traits & IS.anchor || name === 'td') this.closeAnchor();
    else if (traits & IS.heading) this.closeHeading();
    if (traits & IS.block) this.content.endBlock();
  }

  text(markup: Markup, start: number, end: number, place: number): void {
    this.content.add(markup, start, end, place);
  }

  private readElement(tag: Tag, place: number, content: string): void {
    const { name } = tag;
    this.metadata.read(tag, place, content);
    this.resourceList.read(tag);
    if (name === 'area') this.addAnchor(tag, place, this.content.length);
    else if (name === 'img' && this.anchor) this.anchor.fallback ||= tag.attribute('alt');
    else if (name === 'xmp' || name === 'plaintext') this.content.addDecoded(content, place);
    else if (name === 'textarea') this.content.addDecoded(decodeHTML(content), place);
    else if ((name === 'iframe' || name === 'frame') && !(place & IN.noscript)) this.scriptable = true;
  }

  private readAnyElement(tag: Tag, place: number): void {
    this.scriptable ||= tag.hasEventHandler;
    this.structuredData.readElement(tag);
    const route = tag.attribute('routerlink');
    if (route && !tag.attribute('href')) this.addUncrawlable(`routerLink="${route}"`);
    // A custom element may put its `href` on a real link in its shadow tree.
    if (tag.traits & (IS.anchor | IS.informative) || place & IN.foreign || tag.name.includes('-')) return;
    const href = tag.attribute('href');
    if (href) this.addUncrawlable(`<${tag.name} href="${href}">`);
  }

  private readScript(tag: Tag, place: number, content: string): void {
    if (isJsonLd(tag)) {
      this.structuredData.readJsonLd(content);
    } else if (isExecutable(tag) && !(place & IN.noscript)) {
      this.scriptable = true;
      this.resourceList.read(tag);
    }
  }

  private openAnchor(tag: Tag, place: number): void {
    this.closeAnchor();
    this.anchor = this.addAnchor(tag, place, undefined);
    const name = tag.attribute('name');
    if (name) this.placeNames.push(name);
  }

  private addAnchor(tag: Tag, place: number, end: number | undefined): Anchor | undefined {
    const href = tag.attribute('href');
    if (href === undefined) {
      const onClick = tag.attribute('onclick');
      if (onClick && /location|window\.open/.test(onClick)) this.addUncrawlable(`onclick="${onClick}"`);
      return undefined;
    }
    const hasFragment = href.includes('#');
    if (SCRIPT_URL.test(href) || (hasFragment && ROUTE_IN_FRAGMENT.test(href))) this.addUncrawlable(href);
    const rel = tag.attribute('rel');
    const nofollow = rel !== undefined && NOFOLLOW.test(rel);
    const fallback = tag.attribute('title') || (tag.name === 'area' ? tag.attribute('alt') : undefined);
    const fragment = hasFragment && !isControl(tag) ? fragmentOf(href) : null;
    const anchor = { href, fragment, nofollow, position: positionOf(place), fallback, start: this.content.length, end };
    this.anchors.push(anchor);
    return anchor;
  }

  private closeAnchor(): void {
    if (this.anchor) this.anchor.end = this.content.length;
    this.anchor = undefined;
  }

  private openHeading(tag: Tag, place: number): void {
    this.closeHeading();
    if (place & IN.noscript || this.headings.length >= LIMITS.headings) return;
    const heading = { level: Number(tag.name[1]), start: this.content.length, end: undefined };
    this.headings.push(heading);
    this.heading = heading;
  }

  private closeHeading(): void {
    if (this.heading) this.heading.end = this.content.length;
    this.heading = undefined;
  }

  private addUncrawlable(sample: string): void {
    if (this.uncrawlableLinks.size < LIMITS.uncrawlableLinks) this.uncrawlableLinks.add(label(sample));
  }
}
