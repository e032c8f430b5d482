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

const checksumOf = (file: string, number: number, page: Buffer): number =>
  crc32(page, crc32(`${basename(file)} ${number}`));

/** The file appears whole or not at all. A failure, as on a full disk, is passed over. */
export function writePages(file: string, pages: readonly Buffer[]): void {
  const slots = Buffer.alloc(pages.length * SLOT);
  let offset = slots.length;
  for (const [number, page] of pages.entries()) {
    slots.writeUIntLE(offset, number * SLOT, 6);
    slots.writeUInt32LE(page.length, number * SLOT + 6);
    slots.writeUInt32LE(checksumOf(file, number, page), number * SLOT + 10);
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
    const reader: ReadPage = (number) => pageIn(file, descriptor, stats.size, number);
    closing.register(reader, descriptor);
    opened.set(file, { inode: stats.ino, reader: new WeakRef(reader) });
    return reader;
  } catch {
    return undefined;
  }
}

function pageIn(file: string, descriptor: number, fileSize: number, number: number): string | undefined {
  const bytesAt = (offset: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(Math.min(length, fileSize));
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
  };
  try {
    const slot = bytesAt(number * SLOT, SLOT);
    const page = bytesAt(slot.readUIntLE(0, 6), slot.readUInt32LE(6));
    // No page is empty, and zlib gives 0 for one that is, which a slot of zeros would match.
    return page.length > 0 && checksumOf(file, number, page) === slot.readUInt32LE(10) ? page.toString() : undefined;
  } catch {
    return undefined;
  }
}
