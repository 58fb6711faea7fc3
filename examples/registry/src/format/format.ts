export interface Artifact {
  key: string;
  mediaType: string;
  accepts?(content: Uint8Array): boolean;
}

export interface Format {
  /** The artifact at a URL, if the URL is one of this format's. */
  locate(url: string): Artifact | undefined;
}
