// Debian's WordPress with 300 posts, on MariaDB, PHP-FPM and nginx. Only nginx listens on a port.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { freshPath } from '../measure.ts';
import { debianProgram, once } from '../tools.ts';
import { nginx, startServer } from '../web-server.ts';
import { hashOfFolder } from './node-app.ts';

const SOURCE = join(import.meta.dirname, 'wordpress-blog');
const { username } = userInfo();
const NEEDS = {
  '/usr/sbin/mariadbd': 'mariadb-server',
  '/usr/bin/php': 'php-cli',
  '/usr/sbin/php-fpm8.2': 'php-fpm',
  '/usr/share/php8.2-mysql': 'php-mysql',
  '/usr/share/php8.2-xml': 'php-xml',
  '/usr/share/wordpress/wp-load.php': 'wordpress',
  '/usr/share/wordpress/wp-content/themes/twentytwentyone': 'wordpress-theme-twentytwentyone',
};

const run = (program, args, env = {}) =>
  execFileSync(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });

const databaseFlags = (data) => [
  '--no-defaults',
  `--user=${username}`,
  `--datadir=${data}`,
  '--innodb-log-file-size=8M',
];

const mariadb = (data) => (folder) => ({
  socket: join(folder, 'db.sock'),
  command: [
    '/usr/sbin/mariadbd',
    ...databaseFlags(data),
    ...['--skip-networking', '--skip-grant-tables', '--innodb-flush-log-at-trx-commit=0'],
    ...[`--socket=${folder}/db.sock`, `--log-error=${folder}/error.log`],
  ],
});

const phpFpm = (database) => (folder) => ({
  socket: join(folder, 'php.sock'),
  command: ['/usr/sbin/php-fpm8.2', '--nodaemonize', '--allow-to-run-as-root', '-y', join(folder, 'server.conf')],
  config: `[global]\nerror_log = ${folder}/error.log\n[blog]\nuser = ${username}\nlisten = ${folder}/php.sock
listen.mode = 0666\npm = static\npm.max_children = 4\nenv[DB_SOCKET] = ${database.socket}`,
});

function install() {
  for (const [path, debianPackage] of Object.entries(NEEDS)) debianProgram(path, debianPackage);
  return once(`wordpress-${hashOfFolder(SOURCE)}`, (folder) => {
    run('mkdir', ['-p', folder]);
    run('cp', ['-RL', '/usr/share/wordpress/.', join(folder, 'site')]);
    cpSync(SOURCE, join(folder, 'site'), { recursive: true });
  });
}

export async function serve() {
  const root = join(install(), 'site');
  const data = freshPath('data');
  await using servers = new AsyncDisposableStack();
  run('mariadb-install-db', [...databaseFlags(data), '--skip-test-db']);
  const database = servers.use(await startServer(mariadb(data), freshPath()));
  run('mariadb', ['--no-defaults', `--socket=${database.socket}`, '-e', 'create database blog']);
  run('php', [join(root, 'content.php')], { DB_SOCKET: database.socket, SITE_ORIGIN: 'http://127.0.0.1' });
  const php = servers.use(await startServer(phpFpm(database), freshPath()));
  const folder = freshPath();
  const directives = `root ${root}; index index.php; access_log ${folder}/access.log;
    location / { try_files $uri $uri/ /index.php?$args; }
    location ~ \\.php$ {
      include /etc/nginx/fastcgi.conf;
      fastcgi_param HTTP_HOST 127.0.0.1:$server_port;
      fastcgi_param SITE_ORIGIN http://127.0.0.1:$server_port;
      fastcgi_pass unix:${php.socket};
    }`;
  const { url } = servers.use(await startServer(nginx(directives), folder));
  return Object.assign(servers.move(), { url, accessLog: join(folder, 'access.log') });
}

export const PLANTED = [
  { id: 'broken-link', target: '/old-route-card/' },
  { id: 'sitemap-url-not-indexable', url: '/2022/03/post-20/' },
  { id: 'sitemap-url-not-indexable', url: '/2022/04/post-30/' },
  { id: 'canonical-not-duplicate', url: '/2022/04/post-30/' },
  { id: 'broken-resource', target: '/wp-content/uploads/summit.jpg' },
  { id: 'image-alt-missing', url: '/2022/06/post-60/' },
  { id: 'fragment-missing', url: '/2022/07/post-70/' },
  { id: 'nosnippet', url: '/2022/08/post-80/' },
  { id: 'near-duplicate', url: '/2022/06/post-51/' },
];
