import { headerValue } from '../../formats/headers.ts';
import type { Audit } from '../audit.ts';
import { describeRoute } from '../route.ts';

export const redirectLoop: Audit<'url'> = {
  id: 'redirect-loop',
  severity: 'error',
  title: 'Redirects go round in a loop',
  rule: 'Following the URL’s redirects, without cookies, comes back to a URL that was already passed.',
  why: 'Google never arrives at a page. It keeps no cookies, so a redirect that waits for one loops for ever.',
  fix: 'End the redirects at a page that answers 200 without a cookie.',
  check({ route, record }) {
    if (route.error !== 'loop') return null;
    const setsCookie = record.outcome === 'fetched' && headerValue(record.headers, 'set-cookie') !== null;
    return (
      describeRoute(route) + (setsCookie ? '. The redirect sets a cookie, which Googlebot does not send back' : '')
    );
  },
};
