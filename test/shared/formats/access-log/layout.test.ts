import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { layoutFormat } from '../../../../shared/formats/access-log/layout.ts';
import { LineReader } from '../../../../shared/formats/access-log/line-reader.ts';

const AGENT = 'Mozilla/5.0 (KHTML, like Gecko; Bot/1)';
const TIME = '[02/Dec/2026:01:30:00 +0300]';
const REST = `${TIME} "GET /a?b=1 HTTP/1.1" 404 512 "-" "${AGENT}"`;
const COMBINED = `192.0.2.1 - - ${REST}`;
const VISIT = {
  client: '192.0.2.1',
  at: Date.parse('2026-12-01T22:30:00Z'),
  target: '/a?b=1',
  status: 404,
  userAgent: AGENT,
};
const NGINX_JSON = JSON.stringify({
  remote_addr: '192.0.2.1',
  msec: 1796164200,
  request_uri: '/a?b=1',
  status: 404,
  http_user_agent: AGENT,
});

function read(line: string, config?: string) {
  const reader = new LineReader(config ? layoutFormat('custom', config) : undefined);
  const userAgent = reader.userAgent(line);
  return { ...reader.parse(), userAgent, format: reader.formatName };
}

test.each([
  [
    `log_format  main  '$remote_addr - $remote_user [$time_local] "$request" ' # it's "ours"
                       '$status $body_bytes_sent "$http_referer" '
                       '"$http_user_agent" $upstream_status $http_x_forwarded_for rt=$request_time';`,
    `${COMBINED} 502, 404 198.51.100.1, 10.0.0.2 rt=0.012`,
    { forwardedFor: '198.51.100.1, 10.0.0.2', responseMs: 12, bytes: 512 },
  ],
  [
    `log_format json escape=json '{"t":"$time_iso8601","ip":"$remote_addr","u":"$scheme://$host$uri$is_args$args","s":$status,"a":"$http_user_agent"}';`,
    `{"t":"2026-12-01T22:30:00+00:00","ip":"192.0.2.1","u":"https://shop.test/a?b=1","s":404,"a":"${AGENT}"}`,
    { host: 'shop.test' },
  ],
  [
    '$msec,$http_user_agent,$request,$status,$remote_addr',
    `1796164200.000,${AGENT},GET /a?b=1 HTTP/2.0,404,192.0.2.1`,
    {},
  ],
  [
    String.raw`'$remote_addr\t$time_local\t$request_uri\t$status\t$http_user_agent'`,
    `192.0.2.1\t${TIME.slice(1, -1)}\t/a?b=1\t404\t${AGENT}`,
    {},
  ],
  [
    String.raw`LogFormat "%v:%p %h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\" %D" vhost_combined`,
    `shop.test:443 ${COMBINED} 12000`,
    { host: 'shop.test', responseMs: 12 },
  ],
  [String.raw`%{X-Forwarded-For}i %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\"`, COMBINED, {}],
  [
    '"%a" %{%F %T}t.%{msec_frac}t %{%z}t %m %U%q %s 100%% "%{User-Agent}i"',
    `"192.0.2.1" 2026-12-02 01:30:00.000 +0300 GET /a?b=1 404 100% "${AGENT}"`,
    {},
  ],
  [
    'CustomLog logs/a.log "[%{%d/%b/%Y:%H:%M:%S %z}t] %a %r %>s %{User-Agent}i"',
    `${TIME} 192.0.2.1 GET /a?b=1 HTTP/1.1 404 ${AGENT}`,
    {},
  ],
])('reads the layout %s', (config, line, more) => {
  expect(read(line, config)).toMatchObject({ ...VISIT, ...more, format: 'custom' });
});

test.each([
  [
    'Nginx Proxy Manager',
    `${TIME} - 502, 404 404 - GET https shop.test "/a?b=1" [Client 192.0.2.1] [Length 512] [Gzip -] [Sent-to app] "${AGENT}" "-"`,
    { host: 'shop.test' },
  ],
  [
    'its redirection hosts',
    `${TIME} 404 - GET https shop.test "/a?b=1" [Client 192.0.2.1] [Length 512] [Gzip 2.5] "${AGENT}" "-"`,
    { bytes: 512 },
  ],
  [
    'Google Cloud',
    JSON.stringify({
      httpRequest: {
        latency: '0.012s',
        remoteIp: '192.0.2.1',
        requestUrl: '/a?b=1',
        responseSize: '512',
        status: 404,
        userAgent: AGENT,
      },
      timestamp: '2026-12-01T22:30:00.000001Z',
    }),
    { bytes: 512, responseMs: 12 },
  ],
  ['Docker’s JSON', JSON.stringify({ log: `${COMBINED}\n`, stream: 'stdout' }), {}],
  ['JSON in Docker’s JSON', JSON.stringify({ log: `${NGINX_JSON}\n`, stream: 'stdout' }), {}],
  ['Compose', `shop.web-1  | ${COMBINED}`, { host: '' }],
  ['Compose, in colour and with times', `\x1b[36mweb_1  |\x1b[0m 2026-12-01T22:30:00.123456789Z ${NGINX_JSON}`, {}],
  ['containerd', `2026-12-01T22:30:00.123456789Z stdout F ${NGINX_JSON}`, {}],
])('recognises a line of %s', (_, line, more) => {
  expect(read(line)).toMatchObject({ ...VISIT, ...more });
});

test.each([
  `192.0.2.1 - [198.51.100.1, 2001:db8::1] - - ${REST} 90 0.012 [shop-80] 10.0.0.9:80`,
  `192.0.2.1 [198.51.100.1, 2001:db8::1] - - ${REST}`,
  `shop.test 192.0.2.1 (198.51.100.1, 2001:db8::1) - - ${REST}`,
  `${COMBINED} [198.51.100.1, 2001:db8::1]`,
])('finds the forwarded list in the brackets of %s', (line) => {
  expect(read(line)).toMatchObject({ ...VISIT, forwardedFor: '198.51.100.1, 2001:db8::1' });
});

test('a user name in brackets is no forwarded list', () => {
  expect(read(`192.0.2.1 - [198.51.100.1] ${REST}`)).toMatchObject({ ...VISIT, forwardedFor: '' });
});

test('fields are read in any order, with any text between them', async () => {
  const fields = Object.entries({
    $remote_addr: '192.0.2.1',
    $time_iso8601: '2026-12-01T22:30:00+00:00',
    $request_uri: '/a?b=1',
    $status: '404',
    '"$http_user_agent"': `"${AGENT}"`,
    $pid: '7',
  });
  const order = fc.shuffledSubarray(fields, { minLength: fields.length });
  const property = fc.property(order, fc.constantFrom(' ', '\t', '|', ';', ',', ' - ', ']['), (parts, between) => {
    const [config, line] = [0, 1].map((side) => parts.map((part) => part[side]).join(between)) as [string, string];
    expect(read(line, config)).toMatchObject(VISIT);
  });
  await fc.assert(property, { seed: 1 });
});
