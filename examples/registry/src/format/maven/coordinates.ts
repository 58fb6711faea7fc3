export function coordinatesOf(path: string): string | undefined {
  const [file, version, artifact, ...group] = path.split("/").reverse();
  return group.length > 0 ? [group.reverse().join("."), artifact, version, file].join(":") : undefined;
}
