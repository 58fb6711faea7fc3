export const megabytes = (bytes: number) => bytes / 2 ** 20; // breaks: no-unassigned-file
