/**
 * A file of numbered pages, any one of which can be read and checked without the others. It is written once.
 *
 *     slot 0, slot 1, …, page 0, page 1, …
 *     slot = offset (6 bytes), length (4 bytes), CRC-32 (4 bytes), each little-endian
 *
 * The CRC also covers the file's name and the page's number, so a page is good only in its own place. It detects
 * damage. Against forgery there is only the folder's own protection.
 */
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { basename, dirname } from "node:path";
import { crc32 } from "node:zlib";

/** Gives nothing for a page that is missing or damaged. */
export type ReadPage = (number: number) => string | undefined;

const SLOT = 14;
const USUAL_PAGE_BYTES = 64 * 1024;

const checksumOf = (name: string, number: number, page: Buffer): number => crc32(page, crc32(`${name} ${number}`));

/** The file appears whole or not at all. A failure, as on a full disk, is passed over. */
export function writePages(file: string, pages: readonly Buffer[]): void {
  const slots = Buffer.alloc(pages.length * SLOT);
  let offset = slots.length;
  for (const [number, page] of pages.entries()) {
    slots.writeUIntLE(offset, number * SLOT, 6);
    slots.writeUInt32LE(page.length, number * SLOT + 6);
    slots.writeUInt32LE(checksumOf(basename(file), number, page), number * SLOT + 10);
    offset += page.length;
  }
  const draft = `${file}.${randomUUID()}`;
  try {
    fs.mkdirSync(dirname(file), { recursive: true });
    const descriptor = fs.openSync(draft, "wx");
    try {
      if (fs.writevSync(descriptor, [slots, ...pages]) < offset) throw new Error("the disk is full");
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, file);
  } catch {
    if (fs.existsSync(draft)) fs.rmSync(draft, { force: true });
  }
}

/** Readers share one descriptor for each file, which is closed when the last of them has been collected. */
const opened = new Map<string, { inode: number; reader: WeakRef<ReadPage> }>();
const closing = new FinalizationRegistry<number>((descriptor) => fs.close(descriptor, () => {}));

/** The file stays open, so it can still be read after another process has removed or replaced it. */
export function openPages(file: string): ReadPage | undefined {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const shared = opened.get(file);
    const known = shared?.inode === stats.ino && shared.reader.deref();
    if (known) return known;
    const descriptor = fs.openSync(file, "r");
    const reader = readerOf(basename(file), descriptor, stats.size);
    closing.register(reader, descriptor);
    opened.set(file, { inode: stats.ino, reader: new WeakRef(reader) });
    return reader;
  } catch {
    return undefined;
  }
}

function readerOf(name: string, descriptor: number, fileSize: number): ReadPage {
  // A page leaves as text, so the next can be read into the same memory.
  const [slot, usual] = [Buffer.alloc(SLOT), Buffer.allocUnsafe(USUAL_PAGE_BYTES)];
  return (number) => {
    try {
      if (fs.readSync(descriptor, slot, 0, SLOT, number * SLOT) < SLOT) return undefined;
      const length = Math.min(slot.readUInt32LE(6), fileSize);
      const room = length <= usual.length ? usual : Buffer.allocUnsafe(length);
      const page = room.subarray(0, fs.readSync(descriptor, room, 0, length, slot.readUIntLE(0, 6)));
      // No page is empty, and zlib gives 0 for one that is, which a slot of zeros would match.
      return page.length > 0 && checksumOf(name, number, page) === slot.readUInt32LE(10) ? page.toString() : undefined;
    } catch {
      return undefined;
    }
  };
}
