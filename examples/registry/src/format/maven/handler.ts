import type { Format } from "../format.js";
import { coordinatesOf } from "./coordinates.js";

export const maven: Format = {
  locate(url) {
    const coordinates = url.startsWith("/maven/") ? coordinatesOf(url.slice("/maven/".length)) : undefined;
    if (!coordinates) return undefined;
    return {
      key: `maven/${coordinates}`,
      mediaType: url.endsWith(".pom") ? "application/xml" : "application/java-archive",
    };
  },
};
