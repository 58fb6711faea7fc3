import type { Format } from "../format.js";

const isGzip = (content: Uint8Array): boolean => content[0] === 0x1f && content[1] === 0x8b;

export const npm: Format = {
  locate(url) {
    const [, name, tarball] = /^\/npm\/(.+)\/-\/(.+\.tgz)$/.exec(url) ?? [];
    return tarball ? { key: `npm/${name}/${tarball}`, mediaType: "application/gzip", accepts: isGzip } : undefined;
  },
};
