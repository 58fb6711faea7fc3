interface AnyMap<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under a key of a Map or WeakMap. If there is none yet, `create` makes it. */
export function getOrAdd<Key, Value>(map: AnyMap<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}
