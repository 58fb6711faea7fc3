import type { Breach, Finding, Message } from "../rule.js";

const LACKS_RULE_SET = "{{file}} does not have {{checks}}, so ESLint does not check {{files}} below {{folder}}.";
const FIX_ROOT = 'Give defineLayers an absolute "root", such as import.meta.dirname.';
const ADD_LINE = 'Add this to the list that the file exports, or list the folder in "ignore": {{line}}';
const WRONG_ROOT = 'Correct the patterns, or set "root" to the folder that they start from.';
const PRUNE = "it out of {{baseline}} with `layer-boundaries baseline --prune`.";

export const messages = {
  brokenFile: "{{file}} {{problem}}, so imports that rely on it cannot be checked. Fix that file.",
  brokenProject: "{{file}} {{problem}}, so its project and tags are unknown. Fix that file.",
  brokenBaseline: "{{file}} {{fault}}",
  noLayer: `No layer exists under the root {{root}}: {{cause}}. ${WRONG_ROOT}`,
  nothingToCheck: `Nothing can be checked under the root {{root}}: {{cause}}. ${WRONG_ROOT}`,
  deadPattern: "The pattern {{pattern}} of layer {{layer}} covers no file. {{why}}",
  deadForbid: "The pattern {{pattern}} in {{key}} covers no {{kind}}. {{why}}",
  deadName: "{{name}} in {{key}} can never match. {{why}}",
  deadScope: "The scope {{pattern}} covers no file. Correct it or remove it.",
  deadMarkers:
    "The markers {{markers}} of layer {{layer}} mark no module. Name files or folders that lie directly in one.",
  deadEntry: `The entry {{entry}} of layer {{layer}} matches no file of any module. Write it from the module's folder, as in "index.ts".`,
  unknownPlaceholder: "{{name}} in {{key}} has the placeholder {{placeholder}}, which no layer has.{{guess}}",
  misspeltPath: "{{key}} names {{path}}, which does not exist.{{guess}}",
  nestedRoot: `{{file}} has {{checks}}, but starts their patterns at {{folder}}. ${FIX_ROOT}`,
  nestedConfig: `${LACKS_RULE_SET} ${ADD_LINE}`,
  nestedConfigAndRoot: `${LACKS_RULE_SET} ${FIX_ROOT} ${ADD_LINE}`,
  missingList:
    "{{tool}} adds imports to {{folder}}, but its list of those auto-imports is missing, so they are not checked. {{advice}}",
  oldList:
    "{{tool}} adds imports to {{folder}}, but its list of those auto-imports is out of date: {{gone}} does not exist. {{advice}}",
  unusedException:
    "The exception from {{from}} to {{to}} covers no breach{{ofRules}}. Remove it, or correct its paths.",
  staleRecord: `The record for {{record}} covers no breach. Take ${PRUNE}`,
  movedRecord: `The record for {{record}} covers no breach. If {{gone}} was moved or renamed, run \`layer-boundaries baseline --follow-moves\`. If not, take ${PRUNE}`,
  repeated: "In {{config}}: {{fault}}",
} as const;

export type Fault = Finding<typeof messages>;
export type FaultMessage = Message<typeof messages>;
export type FaultIn = Fault & Pick<Breach, "architecture">;
