import { digestOf } from "../../cas/digest.js";
import type { Format } from "../format.js";

export const oci: Format = {
  locate(url) {
    const [, name, digest] = /^\/v2\/(.+)\/blobs\/sha256:([\da-f]{64})$/.exec(url) ?? [];
    if (!digest) return undefined;
    return {
      key: `oci/${name}@${digest}`,
      mediaType: "application/octet-stream",
      accepts: (content) => digestOf(content) === digest,
    };
  },
};
