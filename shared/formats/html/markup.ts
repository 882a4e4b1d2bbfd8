/** HTML, and the same as an array, which a loop reads several times as fast. A zero follows its last unit. */
export interface Markup {
  readonly html: string;
  readonly units: Uint16Array;
}

/** A new buffer for each page would keep the garbage collector busy. It is taken away while it is in use. */
let spare: Buffer | undefined;

/** `units` is valid only during the call. */
export function withMarkup(html: string, use: (markup: Markup) => void): void {
  const bytes = spare && spare.length > 2 * html.length + 1 ? spare : Buffer.allocUnsafeSlow(3 * html.length + 2);
  if (bytes === spare) spare = undefined;
  bytes.writeUint16LE(0, bytes.write(html, 'utf16le'));
  use({ html, units: new Uint16Array(bytes.buffer, 0, html.length + 1) });
  spare = bytes;
}
