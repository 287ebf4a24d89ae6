// An object whose properties are all null, in QuickJS's own binary format: a version, the names, and then the object.

const VERSION = 5;
const TAGS = { null: 1, object: 8 };

/** The most that a number takes. */
const NUMBER_BYTES = 5;

/** Enough room for `writeBlankObject`. */
export function blankObjectBytes(names: readonly string[]): number {
  return names.reduce((bytes, name) => bytes + 2 * name.length + 2 * NUMBER_BYTES + 1, 2 + 2 * NUMBER_BYTES);
}

export function writeBlankObject(names: readonly string[], memory: Uint8Array, address: number): void {
  memory[address] = VERSION;
  let end = writeNumber(names.length, memory, address + 1);
  for (const name of names) {
    const wide = isWide(name);
    end = writeCharacters(name, wide, memory, writeNumber(2 * name.length + Number(wide), memory, end));
  }
  memory[end] = TAGS.object;
  end = writeNumber(names.length, memory, end + 1);
  for (let number = 1; number <= names.length; number++) {
    end = writeNumber(2 * number, memory, end);
    memory[end++] = TAGS.null;
  }
}

/** Whether QuickJS needs two bytes for each of its characters. */
export function isWide(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 0xff) return true;
  return false;
}

/** Gives the address after them. */
export function writeCharacters(text: string, wide: boolean, memory: Uint8Array, address: number): number {
  let end = address;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    memory[end++] = code;
    if (wide) memory[end++] = code >> 8;
  }
  return end;
}

/** Seven bits to a byte. */
function writeNumber(value: number, memory: Uint8Array, address: number): number {
  let [rest, end] = [value, address];
  for (; rest >= 0x80; rest >>>= 7) memory[end++] = rest | 0x80;
  memory[end] = rest;
  return end + 1;
}
