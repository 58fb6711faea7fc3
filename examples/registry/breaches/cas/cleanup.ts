import { npm } from "../format/npm/handler.js"; // breaks: no-reverse-dependency

export const isDisposable = (url: string) => npm.locate(url) !== undefined;
