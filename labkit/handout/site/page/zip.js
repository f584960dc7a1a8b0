// Writes a zip with what the browser has, so that a download never waits for Python.

const VERSION = 20;
const NAMES_IN_UTF8 = 0x800;
const DEFLATED = 8;

// A gzip is a header of 10 bytes, the data as a zip packs it, and then its checksum and its size.
export async function packed(content) {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzip = await new Response(stream).arrayBuffer();
  const checksum = new DataView(gzip).getUint32(gzip.byteLength - 8, true);
  return { data: new Uint8Array(gzip.slice(10, -8)), checksum };
}

// Numbers of two bytes, and of four. Every browser puts the low byte first, as a zip does.
const short = (...numbers) => Uint16Array.from(numbers);
const long = (...numbers) => Uint32Array.from(numbers);

export async function zipOf(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  let members = new Blob();
  let index = new Blob();
  for (const { path, bytes } of files) {
    const name = new TextEncoder().encode(path);
    const { data, checksum } = await packed(bytes);
    const header = new Blob([
      short(VERSION, NAMES_IN_UTF8, DEFLATED, time, date),
      long(checksum, data.length, bytes.length),
      short(name.length, 0),
    ]);
    const place = new Blob([short(0, 0, 0), long(0, members.size)]);
    index = new Blob([index, "PK\x01\x02", short(VERSION), header, place, name]);
    members = new Blob([members, "PK\x03\x04", header, name, data]);
  }
  const counts = short(0, 0, files.length, files.length);
  const end = ["PK\x05\x06", counts, long(index.size, members.size), short(0)];
  return new Blob([members, index, ...end], { type: "application/zip" });
}
