import type { Audit } from '../audit.ts';

export const structuredDataInvalid: Audit<'page'> = {
  id: 'structured-data-invalid',
  severity: 'warning',
  title: 'Structured data cannot be read',
  rule: 'A JSON-LD block on the page cannot be read as JSON.',
  why: 'Google skips the block, and the page loses the rich result that it would earn.',
  fix: 'Make each JSON-LD block valid JSON, or remove it.',
  check: ({ facts }) => [
    ...new Set(facts.structuredData.flatMap(({ format, error }) => (error ? [`${format}: ${error}`] : []))),
  ],
};
