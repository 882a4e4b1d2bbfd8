import type { Audit } from '../audit.ts';

/** Browsers count the visitor's own machine as secure. */
const INSECURE = /^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])[:/])/;

export const mixedContent: Audit<'page'> = {
  id: 'mixed-content',
  severity: 'warning',
  title: 'An HTTPS page loads something over HTTP',
  rule: 'A page at `https://` loads a file from `http://`, other than from localhost.',
  why: 'Browsers refuse insecure scripts, stylesheets and frames, and show an insecure image only if it is also served over HTTPS.',
  fix: 'Load it over HTTPS.',
  check: ({ url: pageUrl, loads }) =>
    pageUrl.startsWith('https:') && loads.filter(({ url }) => INSECURE.test(url)).map(({ url }) => `Loads ${url}`),
};
