import { listed, quoted } from '../../formats/wording.ts';
import { lostItems } from '../../googlebot/parity.ts';
import { type Audit, comparesDevices, type DevicePage } from '../audit.ts';

/** One image comes in several sizes and from several hosts, and one without alt text is decoration. */
const imagesOf = ({ facts }: DevicePage): string[] =>
  facts.resources.flatMap(({ type, alt }) => (type === 'image' && alt ? [alt] : []));

export const mobileFewerImages: Audit<'parity'> = {
  id: 'mobile-fewer-images',
  severity: 'warning',
  title: 'The mobile page lacks images that the desktop page has',
  rule: 'With `--parity`, the desktop page has more images than the mobile page. Images are compared by their alt text, and those without one are left out.',
  why: 'Only the images of the mobile page can appear in image search.',
  fix: 'Show the images that matter on both, with the same alt text.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const lost = lostItems(imagesOf(desktop), imagesOf(mobile));
    return lost.length > 0 && `Images with this alt text are only on desktop: ${listed(lost.map(quoted))}`;
  },
};
