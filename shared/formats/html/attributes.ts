// Every attribute that the extractor reads. `Tag.attribute` takes no other, so a new rule must choose its list here.

/**
 * Read on any element. Most tags, such as `<span class>`, are passed over, which is what makes extraction fast.
 * A tag that has one of these never is.
 */
export const ON_ANY_ELEMENT = ['hidden', 'href', 'itemtype', 'onclick', 'role', 'routerlink', 'typeof'] as const;

/** What gives an element a part in microdata or RDFa. `marked-elements.ts` reads these on every element. */
export const MARKUP_ATTRIBUTES = [
  'itemscope',
  'itemprop',
  'id',
  'vocab',
  'typeof',
  'property',
  'rel',
  'about',
  'resource',
] as const;

/** What else is read on such an element. */
export const MARKUP_VALUES = ['itemtype', 'itemid', 'itemref', 'content', 'href', 'src', 'datetime', 'value'] as const;

export type MarkupAttribute = (typeof MARKUP_ATTRIBUTES | typeof MARKUP_VALUES)[number];

/** Read only on an element that `elements.ts` lists, or on a tag that also has one of the above. */
type OnListedElements =
  | 'alt'
  | 'aria-hidden'
  | 'aria-label'
  | 'height'
  | 'hreflang'
  | 'http-equiv'
  | 'lang'
  | 'media'
  | 'name'
  | 'nomodule'
  | 'poster'
  | 'shadowrootmode'
  | 'srcset'
  | 'title'
  | 'type'
  | 'width';

export type AttributeName = (typeof ON_ANY_ELEMENT)[number] | OnListedElements | MarkupAttribute;
