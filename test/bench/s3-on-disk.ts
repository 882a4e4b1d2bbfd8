// The calls to S3 that verify makes, answered from files. The emulator of the tests holds every object in memory.
import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

const MAX_PARTS = 10_000;
const MAX_LISTED = 1000;

const partAt = (path) => ({ path, size: statSync(path).size });
const refusal = (status, code) => ({ status, xml: `<Error><Code>${code}</Code></Error>` });

/** `mounts` maps key prefixes to folders, of which the first that has a file gives it. Only `folder` is written to. */
export async function startS3(folder, mounts) {
  /** Each is its parts, which are never joined. */
  const objects = new Map();
  const uploads = new Map();
  const disk = { bytes: 0, peakBytes: 0 };
  let traffic = { calls: 0, bytes: 0, written: [] };
  let files = 0;
  mkdirSync(folder);

  function find(key) {
    const [prefix, folders = []] = Object.entries(mounts).find(([prefix]) => key.startsWith(prefix)) ?? [];
    const path = folders.map((mounted) => join(mounted, key.slice(prefix.length))).find(existsSync);
    return objects.get(key) ?? (path && [partAt(path)]);
  }

  async function receive(request) {
    const path = join(folder, `${files++}`);
    await pipeline(request, createWriteStream(path));
    const part = partAt(path);
    traffic.bytes += part.size;
    disk.bytes += part.size;
    disk.peakBytes = Math.max(disk.peakBytes, disk.bytes);
    return part;
  }

  function remove(key) {
    for (const { path, size } of objects.get(key) ?? []) {
      rmSync(path);
      disk.bytes -= size;
    }
    objects.delete(key);
  }

  function store(key, parts) {
    remove(key);
    objects.set(key, parts);
    traffic.written.push(key);
  }

  function get(key, range) {
    const parts = find(key);
    if (!parts) return refusal(404, 'NoSuchKey');
    const total = parts.reduce((sum, { size }) => sum + size, 0);
    const [first, last] = range?.match(/\d+/g).map(Number) ?? [0, Infinity];
    const length = Math.min(last + 1, total) - first;
    async function* body() {
      let at = 0;
      for (const { path, size } of parts) {
        const [start, end] = [Math.max(first - at, 0), Math.min(last - at, size - 1)];
        if (start <= end) yield* createReadStream(path, { start, end, highWaterMark: 2 ** 20 });
        at += size;
      }
    }
    traffic.bytes += length;
    return { status: range ? 206 : 200, headers: { 'content-length': length }, body: body() };
  }

  async function answer(request) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://s3');
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    const { method, headers } = request;
    if (query.has('list-type')) {
      const [prefix, after] = [query.get('prefix'), query.get('continuation-token') ?? ''];
      const keys = [...objects.keys()].filter((key) => key.startsWith(prefix) && key > after).sort();
      const listed = keys.slice(0, MAX_LISTED).map((key) => `<Contents><Key>${key}</Key></Contents>`);
      const next = keys[MAX_LISTED] ? `<NextContinuationToken>${keys[MAX_LISTED - 1]}</NextContinuationToken>` : '';
      return { xml: `<ListBucketResult>${listed.join('')}${next}</ListBucketResult>` };
    }
    if (query.has('delete')) {
      for (const [, key] of (await text(request)).matchAll(/<Key>(.*?)<\/Key>/g)) remove(key);
      return { xml: '<DeleteResult/>' };
    }
    if (query.has('uploads')) {
      uploads.set(key, []);
      return { xml: '<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>' };
    }
    if (query.has('partNumber')) {
      if (query.get('partNumber') > MAX_PARTS) return refusal(400, 'InvalidArgument');
      uploads.get(key)[query.get('partNumber') - 1] = await receive(request);
      return { headers: { etag: '"part"' } };
    }
    if (method === 'GET') return get(key, headers.range);
    if (method === 'POST') {
      store(key, uploads.get(key));
      return { xml: '<CompleteMultipartUploadResult/>' };
    }
    if (method === 'DELETE') remove(key);
    else if (headers['if-none-match'] && find(key)) return refusal(412, 'PreconditionFailed');
    else store(key, [await receive(request)]);
    return {};
  }

  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, async (request, response) => {
    traffic.calls++;
    const {
      status = 200,
      headers,
      xml = '',
      body = [xml],
    } = await answer(request).catch(() => refusal(500, 'InternalError'));
    // A reader may stop before the end.
    await pipeline(body, response.writeHead(status, headers)).catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    disk,
    keys: () => [...objects.keys()],
    /** The calls, their bytes and the keys that they wrote, since it was last asked. */
    takeTraffic() {
      const taken = traffic;
      traffic = { calls: 0, bytes: 0, written: [] };
      return taken;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
