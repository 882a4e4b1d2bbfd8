// Commands that reports print for people to paste into a POSIX shell.

function pathArgument(path: string): string {
  const safe = path.startsWith('-') ? `./${path}` : path;
  return /^[\w./:@+-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", `'\\''`)}'`;
}

export const openCommand = (folder: string): string => `botsight open ${pathArgument(folder)}`;

export const ticketsCommand = (folder: string): string => `botsight export ${pathArgument(folder)} --format tickets`;

/** A cause's id holds nothing that a site chose. */
export const recheckCommand = (folder: string, cause: string): string =>
  `botsight recheck ${pathArgument(folder)} ${cause}`;

export const findingsCommand = (folder: string, cause: string): string =>
  `botsight query ${pathArgument(folder)} --csv "from findings where cause = '${cause}' and not accepted"`;
