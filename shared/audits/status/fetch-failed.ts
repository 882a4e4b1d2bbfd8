import type { Audit } from '../audit.ts';
import { isNetworkFault } from '../route.ts';

export const fetchFailed: Audit<'url'> = {
  id: 'fetch-failed',
  severity: 'error',
  title: 'A URL gives no usable response',
  rule: 'Every attempt at the URL ends in a DNS failure, a failed or dropped connection, a timeout, or a response that cannot be read.',
  why: 'Google treats a timeout, a refused connection or a garbled response as a server error.',
  fix: 'Check the host’s DNS, its firewall and how long this URL takes to answer.',
  check: ({ result }) => isNetworkFault(result) && result.reason,
};
