export const hostOf = (url: string) => new URL(url).host; // breaks: no-unassigned-file
