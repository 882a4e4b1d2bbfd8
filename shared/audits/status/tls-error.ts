import type { Audit } from '../audit.ts';
import { isTlsFault } from '../route.ts';

export const tlsError: Audit<'url'> = {
  id: 'tls-error',
  severity: 'error',
  title: 'A host’s TLS certificate is not valid',
  rule: 'No secure connection can be made: the certificate has expired, is for another host, is self-signed or lacks its intermediates, or the TLS handshake fails.',
  why: 'Clients that verify certificates cannot fetch the URL, and Google prefers the HTTP version of a page whose certificate is bad.',
  fix: 'Serve a current certificate for this host name, together with its intermediate certificates.',
  check: ({ result }) => isTlsFault(result) && result.reason,
};
