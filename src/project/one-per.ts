/** Gives each owner one instance of something that holds caches, made on first need and dropped with the owner. */
export function onePer<Owner extends object, Value>(create: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    let value = values.get(owner);
    if (value === undefined) values.set(owner, (value = create(owner)));
    return value;
  };
}
