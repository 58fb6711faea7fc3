// NestJS: a file's name gives its role.
import { byFrequency } from "../../base/maps.js";
import { nameOf, parentOf } from "../../base/paths.js";
import type { ForbidConfig } from "../../config/types.js";
import { below, negated } from "../pattern-text.js";
import type { SurveyedFile } from "../survey.js";
import { absolutePathOf, divide, partOf, pathIn, sourcesOf, type App } from "./app.js";
import { patternFor, type Draft, type DraftLayer } from "./draft.js";

/** Folders that set the database up, whatever their files are called. */
const SET_UP = "{database,db,prisma,migrations}";
/** Folders beside the features that belong to none of them. */
const NO_FEATURE =
  /^(?:common|shared|core|libs?|utils|infra(?:structure)?|database|db|prisma|drizzle|seeds|repositor(?:y|ies)|services|controllers)$/;

/** Barrels stay out of every layer, so that imports are followed through them. */
const NO_BARRELS = "!**/index.ts";

const LAYERS: readonly DraftLayer[] = [
  {
    name: "wiring",
    files: ["main.ts", "**/*.module.ts"],
    ifPresent: ["{seeds,database/seeds,db/seeds}", "{repl,cli,bootstrap,lambda,worker}.ts"],
    database: true,
  },
  {
    name: "controller",
    files: "**/*.{controller,resolver,gateway}.ts",
    ifPresent: "**/{controllers,resolvers}",
    mayImport: ["service", "dto", "entity", "other"],
  },
  {
    name: "service",
    files: "**/*.service.ts",
    ifPresent: ["**/services", "**/*.{handler,processor,listener,consumer}.ts"],
  },
  {
    name: "repository",
    files: "**/*.repository.ts",
    ifPresent: ["**/repositories", "**/*.{repo,dao}.ts"],
    database: true,
  },
  { name: "dto", files: "**/*.dto.ts", ifPresent: "**/{dto,dtos}" },
  {
    name: "entity",
    files: "**/*.entity.ts",
    ifPresent: ["**/*.{schema,model}.ts", "**/entities", "{database,db}/{types,schema,schemas}{,.ts}"],
    mayImport: ["dto", "database", "other"],
    database: true,
  },
  {
    name: "database",
    files: [SET_UP, "**/{data-source,*.subscriber,typeorm.config,prisma.service}.ts"],
    ifPresent: ["**/{migrations,entity-subscribers}", "**/{ormconfig,database.config,database.service}.ts"],
    mayImport: ["service", "repository", "dto", "entity", "other"],
    database: true,
  },
  {
    name: "other",
    takesRest: true,
    files: NO_BARRELS,
    mayImport: ["service", "repository", "dto", "entity", "database"],
    note: "it has guards, utilities and files with any other name",
  },
];

const MONOREPO: Omit<Draft, "app"> = {
  name: "projects",
  why: "This is a NestJS monorepo, so its apps may not import each other, and all may use its libraries.",
  layers: [
    { name: "apps", files: "apps/<app>", isolated: true },
    { name: "libs", files: "libs/<lib>", acyclic: true },
  ],
};

export function nestjs(whole: App): Draft[] {
  const app = sourcesOf(whole);
  const isListed = app.tree.project.resolver.manifests.in(absolutePathOf(whole))?.dependencies.has("@nestjs/core");
  // Angular has modules too, and an Nx workspace lists both in its root.
  const isOfNest = ({ packages }: SurveyedFile): boolean =>
    packages.includes("@nestjs/common") || (isListed === true && !packages.includes("@angular/core"));
  if (!withRole(app, "module").some(isOfNest)) return [];

  const setUp = divide(app).folders.filter(({ folder }) => SET_UP.split(/\W/).includes(nameOf(folder)));
  const services = withRole(app, "service").filter(({ path }) => !setUp.some(({ folder }) => pathIn(folder, path)));
  // Many teams write no repositories, and have the ORM's own injected into their services.
  const repositories = app.files.filter(({ path }) => /\.(?:repository|repo|dao)\.ts$|\/repositories\//.test(path));
  const servicesQuery = services.filter((file) => file.usesDriver || usesOrmService(file)).length > repositories.length;
  // Nest's own monorepo has one package.json, and a `src` in each of its apps and libraries.
  const isMonorepo = withRole(app, "module").some(({ path }) =>
    /^apps\/[^/]+\/src\//.test(pathIn(app.folder, path) ?? ""),
  );
  const hasBarrel = app.files.some(({ path }) => path.endsWith("/repositories/index.ts"));
  const fitted: Readonly<Record<string, Partial<DraftLayer>>> = {
    wiring: isMonorepo ? { files: ["apps/*/src/main.ts", "**/*.module.ts"] } : {},
    service: {
      files: ["**/*.service.ts", ...setUp.map(({ folder }) => `!${patternFor(app, folder)}`)],
      ...(servicesQuery && {
        database: true,
        note: "database: more services use the driver than there are repositories",
      }),
    },
    repository: hasBarrel ? { files: ["**/*.repository.ts", NO_BARRELS] } : {},
  };
  const usesPrisma = app.files.some(({ packages }) => packages.includes("@prisma/client"));
  return [
    {
      app,
      why: `${app.folder || "The root folder"} is a NestJS app, so a file's name decides its layer. A *.module.ts may import anything, controllers go through services, and a feature may not import another's repository.`,
      decidesDatabase: true,
      // Prisma's types take the place of entities.
      ...(usesPrisma && { database: { allowTypes: true } }),
      layers: LAYERS.map((layer) => ({ ...layer, ...fitted[layer.name] })),
      forbid: [isMonorepo ? ownRepositories("apps/*/src", []) : ownRepositories(...featuresOf(app))],
      exceptions: [
        {
          from: ".",
          to: ["**/*.{repository,entity,schema,model}.ts", "**/{repositories,entities}"],
          rules: "no-direct-db",
          reason: "These may extend a class of the ORM.",
          optional: true,
        },
      ],
    },
    ...(isMonorepo ? [{ app, ...MONOREPO }] : []),
  ];
}

function withRole({ files }: App, role: string): SurveyedFile[] {
  return files.filter(({ path }) => path.endsWith(`.${role}.ts`));
}

/** Whether a file has a connection injected, such as a `PrismaService`. */
function usesOrmService(file: SurveyedFile): boolean {
  return file.imports.some((path) => /prisma|database|\bdb\b/.test(path)) && file.usesConnection();
}

/** Patterns for the folder with the most features, such as `src/modules`, and for its other subfolders. */
function featuresOf(app: App): [parent: string, others: string[]] {
  const parents = withRole(app, "module").map(({ path }) => parentOf(parentOf(path)));
  const inApp = parents.filter((folder) => pathIn(app.folder, `${folder}/`) !== undefined);
  const [parent = app.folder] = byFrequency(inApp);
  const others = divide(partOf(app, parent)).folders.filter(({ folder }) => NO_FEATURE.test(nameOf(folder)));
  return [patternFor(app, parent), others.map(({ folder }) => patternFor(app, folder))];
}

function ownRepositories(parent: string, others: readonly string[]): ForbidConfig {
  return {
    from: [below(parent, "<feature>"), ...negated(others)],
    to: [below(parent, "*/**/*.repository.ts"), ...negated([below(parent, "<feature>"), ...others])],
    reason: "Call that feature's service.",
    optional: true,
  };
}
