// Trino, the engine that Athena is built on, with the emulator as its Glue and its S3.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { vi } from 'vitest';
import { condaEnvironment } from '../bench/tools.ts';

const properties = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function configure(folder, url) {
  const { AWS_ENDPOINT_URL, AWS_REGION } = process.env;
  const client = (prefix) => ({
    [`${prefix}.region`]: AWS_REGION,
    [`${prefix}.aws-access-key`]: 'test',
    [`${prefix}.aws-secret-key`]: 'test',
  });
  const server = {
    'node.environment': 'test',
    'node.bind-ip': '127.0.0.1',
    'node.internal-address': '127.0.0.1',
    'http-server.http.port': new URL(url).port,
    'http-server.log.enabled': false,
    'discovery.uri': url,
  };
  const catalog = {
    'connector.name': 'hive',
    'hive.metastore': 'glue',
    ...client('hive.metastore.glue'),
    'hive.metastore.glue.endpoint-url': AWS_ENDPOINT_URL,
    // moto gives every partition in each segment of a listing.
    'hive.metastore.glue.partitions-segments': 1,
    // It keeps no statistics of columns.
    'hive.table-statistics-enabled': false,
    ...client('hive.s3'),
    'hive.s3.endpoint': AWS_ENDPOINT_URL,
    'hive.s3.path-style-access': true,
  };
  mkdirSync(join(folder, 'etc/catalog'), { recursive: true });
  writeFileSync(join(folder, 'etc/config.properties'), properties(server));
  writeFileSync(join(folder, 'etc/catalog/awsdatacatalog.properties'), properties(catalog));
}

/** `select` runs SQL in the Glue `database`, and gives its rows as objects. */
export async function startTrino(folder, database) {
  const prefix = condaEnvironment('trino', ['trino-server=434']);
  const home = join(prefix, 'opt/trino-server');
  const url = `http://127.0.0.1:${await freePort()}`;
  configure(folder, url);
  mkdirSync(join(folder, 'plugin'));
  symlinkSync(join(home, 'plugin/hive'), join(folder, 'plugin/hive'));

  const options = ['-Xmx2G', '-XX:TieredStopAtLevel=1', '-Djdk.attach.allowAttachSelf=true', '-Duser.timezone=UTC'];
  const main = ['-Dconfig=etc/config.properties', '-cp', join(home, 'lib/*'), 'io.trino.server.TrinoServer'];
  const java = spawn(join(prefix, 'bin/java'), [...options, ...main], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const log = [];
  await new Promise((resolve, reject) => {
    java.on('close', () => reject(new Error(`Trino did not start:\n${log.slice(-60).join('\n')}`)));
    createInterface({ input: java.stderr }).on('line', (line) =>
      line.includes('SERVER STARTED') ? resolve() : log.push(line),
    );
  });

  async function select(sql) {
    const headers = { 'x-trino-user': 'test', 'x-trino-catalog': 'awsdatacatalog', 'x-trino-schema': database };
    const rows = [];
    let response = await fetch(`${url}/v1/statement`, { method: 'POST', body: sql, headers });
    for (;;) {
      const { error, columns, data = [], nextUri } = await response.json();
      if (error) throw new Error(error.message);
      rows.push(...data.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name.toLowerCase(), row[at]]))));
      if (!nextUri) return rows;
      response = await fetch(nextUri, { headers });
    }
  }
  // It takes queries a moment before it has found itself as a worker.
  await vi.waitFor(() => select('select count(*) from crawls'), { timeout: 60_000, interval: 500 });
  return { select, stop: () => java.kill('SIGKILL') };
}
