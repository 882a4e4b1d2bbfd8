import type { Audit } from '../audit.ts';

export const malformedResponse: Audit<'url'> = {
  id: 'malformed-response',
  severity: 'warning',
  title: 'A response is malformed',
  rule: 'The response could be read, but its headers or its compression [break the rules of HTTP](crawling.md#servers-that-bend-the-rules).',
  why: 'Browsers forgive it, but a stricter client or cache may get nothing, and Google does not say which it is.',
  fix: 'Mend the header or the compression that is named, in the server or in what stands in front of it.',
  check: ({ record }) => record.outcome === 'fetched' && record.warning,
};
