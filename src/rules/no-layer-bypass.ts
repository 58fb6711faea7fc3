import type { TSESTree } from "@typescript-eslint/utils";
import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";
import { Methods, type Method } from "./methods.js";

export const noLayerBypass: Rule.RuleModule = defineRule({
  name: "no-layer-bypass",
  description: "Disallow calls to methods that are declared in a layer outside mayCall",
  listen(analysis, context) {
    if (!analysis.judge.checksCalls) return {};
    const methods = new Methods(context);
    const check = (found: readonly Method[], { range }: TSESTree.Node): void => {
      const reports = found.map(({ name, declarations }) => analysis.judge.call(name, declarations, range));
      for (const report of reports.find(({ length }) => length > 0) ?? []) analysis.report(report);
    };
    return {
      MemberExpression: (node: TSESTree.MemberExpression): void => check(methods.inMember(node), node.property),
      "ObjectPattern > Property": (node: TSESTree.Property): void => check(methods.inPattern(node), node.key),
    };
  },
});
