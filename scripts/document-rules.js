// Writes the reference of diagnostics' rules to the path given, or to docs/reference/rules.md.
// A diagnostic is made by an object literal with a `rule`, or by a call that passes a `rule` or a `message` on to one.
import { writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import ts from "typescript";
import { code, prose, table } from "./document-markdown.js";

const GAP = "…";

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const program = ts.createProgram(fileNames, { ...options, noResolve: true, types: [] }); // The libraries hold no rule.
const checker = program.getTypeChecker();

function nodesUnder(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void nodesUnder(child, found));
  return found;
}

function declarationOf(name) {
  const isShorthand = ts.isShorthandPropertyAssignment(name.parent);
  const symbol = isShorthand
    ? checker.getShorthandAssignmentValueSymbol(name.parent)
    : checker.getSymbolAtLocation(name);
  return (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
}

/** What a call can give, by the `return` statements of its function. */
function returnedBy(call) {
  const body = checker.getResolvedSignature(call)?.declaration?.body;
  const returned = body
    ? nodesUnder(body)
        .filter(ts.isReturnStatement)
        .map(({ expression }) => expression)
    : [];
  const texts = returned.filter((node) => node && !nodesUnder(node).some((each) => each === call));
  return texts.length > 0 ? texts : [undefined];
}

/** The texts that an expression can be, with a gap for whatever is known only at run time. */
function textsOf(node) {
  if (!node) return [GAP];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isTemplateExpression(node)) {
    return [node.head.text + node.templateSpans.map(({ literal }) => GAP + literal.text).join("")];
  }
  if (ts.isParenthesizedExpression(node)) return textsOf(node.expression);
  if (ts.isConditionalExpression(node)) return [...textsOf(node.whenTrue), ...textsOf(node.whenFalse)];
  if (ts.isBinaryExpression(node)) {
    const [left, right] = [textsOf(node.left), textsOf(node.right)];
    return node.operatorToken.kind === ts.SyntaxKind.PlusToken ? [left[0] + right[0]] : [...left, ...right];
  }
  if (ts.isCallExpression(node)) return returnedBy(node).flatMap(textsOf);
  const declaration = ts.isIdentifier(node) && declarationOf(node);
  return declaration && ts.isVariableDeclaration(declaration) ? textsOf(declaration.initializer) : [GAP];
}

function fieldOf(literal, name) {
  const property = literal.properties.find((each) => each.name?.getText() === name);
  return property && (property.initializer ?? property.name);
}

/** How to look up the fields of the diagnostic that a node makes, if it makes one. */
function fieldsOf(node) {
  if (ts.isObjectLiteralExpression(node) && fieldOf(node, "rule")) return (name) => fieldOf(node, name);
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
  const callee = checker.getResolvedSignature(node)?.declaration;
  const names = callee?.parameters.map(({ name }) => name.getText()) ?? [];
  if (!names.includes("rule") && !names.includes("message")) return undefined;
  const inner = nodesUnder(callee)
    .filter((each) => each !== node)
    .map(fieldsOf)
    .find(Boolean);
  return (name) => {
    const index = names.indexOf(name);
    return index < 0 ? inner?.(name) : (node.arguments[index] ?? callee.parameters[index].initializer);
  };
}

function wordingsIn(file) {
  return nodesUnder(program.getSourceFile(file)).flatMap((node) => {
    const field = fieldsOf(node);
    if (!field) return [];
    const [rules, messages, mends] = ["rule", "message", "mend"].map((name) =>
      textsOf(field(name)).filter((text) => /\p{L}/u.test(text)),
    );
    // Where one condition chooses the rule, the same condition chooses its words.
    return rules.map((rule, index) => ({
      rule,
      message: messages[index] ?? messages[0] ?? GAP,
      mend: mends[index] ?? mends[0] ?? GAP,
      path: relative(".", file).replaceAll("\\", "/"),
    }));
  });
}

/** A wording tells as much as the shorter of its two parts, up to a sentence's worth. */
const fullnessOf = ({ message, mend }) => Math.min(message.length, mend.length, 40) + Math.min(message.length, 10);

function rowOf(rule) {
  const all = wordings.filter((wording) => wording.rule === rule);
  const [{ message, mend, path }] = all.toSorted((one, other) => fullnessOf(other) - fullnessOf(one));
  const others = all.some((other) => other.message !== GAP && other.message !== message) ? " +" : "";
  return [code(rule), prose(message), prose(mend), `[${basename(path)}](../../${path})${others}`];
}

const sources = fileNames.filter((file) => !file.includes("/generated/")).sort();
const wordings = sources.flatMap(wordingsIn);
const rules = [...new Set(wordings.map(({ rule }) => rule))].sort();
const opening = `# Rules

\`npm run docs\` generates this page from \`tools/\`. Every diagnostic names its \`rule\`, in brackets or as a field of \`--json\`.
Scripts can rely on that name, and not on the words. ${GAP} stands for what is filled in when it happens. A + marks a rule that has
other wordings besides the one shown.`;

const page = [opening, table(["Rule", "Says", "Mend", "Source"], rules.map(rowOf))];
writeFileSync(process.argv[2] ?? "docs/reference/rules.md", `${page.join("\n\n")}\n`);
