// Lists of auto-imports in the shapes that Nuxt 3.13 and 4.7, Nitro 2.14, unplugin-auto-import 21 and unplugin-vue-components 32 write.

/** `values` go from a name to "specifier" or "specifier#export", and `types` from a list of names to a specifier. */
export function importsList(values, types = {}) {
  const lines = Object.entries(values).map(([name, target]) => {
    const [specifier, exported = name] = target.split("#");
    return `  const ${name}: typeof import('${specifier}')${exported === "*" ? "" : `.${exported}`}`;
  });
  const ofTypes = Object.entries(types).map(
    ([names, specifier]) => `  // @ts-ignore\n  export type { ${names} } from '${specifier}'\n  import('${specifier}')`,
  );
  return `export {}\ndeclare global {\n${lines.join("\n")}\n}\ndeclare global {\n${ofTypes.join("\n")}\n}\n`;
}

export function nuxtComponentsList(components) {
  const lines = components.flatMap(([name, specifier]) => [
    `/** Use it as \`<${name}>\`. */\nexport const ${name}: typeof import("${specifier}")['default']`,
    `export const Lazy${name}: LazyComponent<typeof import("${specifier}")['default']>`,
  ]);
  return `import type { DefineComponent } from 'vue'\n${lines.join("\n")}\nexport const componentNames: string[]\n`;
}
