// The package's types as a list of facts such as `Status.ideas[].id: string`. It goes by shape, since the names of the
// types that are not exported may change.
import ts from "typescript";

const DEEPEST = 7;

export function publicTypesOf(entry: string): string[] {
  const program = ts.createProgram([entry], {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    types: ["node"],
  });
  const checker = program.getTypeChecker();
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const targets = symbols.map((symbol) => [symbol.name, checker.getAliasedSymbol(symbol)]);
  const typesOf = targets.filter(([, { flags }]) => flags & ts.SymbolFlags.Type);
  const exported = new Map(typesOf.map(([name, symbol]) => [checker.getDeclaredTypeOfSymbol(symbol), name]));
  const facts = new Set<string>();

  const isOurs = ({ declarations = [] }) =>
    !declarations.some(
      (node) =>
        program.isSourceFileDefaultLibrary(node.getSourceFile()) ||
        node.getSourceFile().fileName.includes("node_modules"),
    );
  const isPublic = ({ name, valueDeclaration }) =>
    !name.startsWith("__") &&
    !name.startsWith("#") &&
    name !== "prototype" &&
    !(
      valueDeclaration &&
      ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier
    );

  function walk(type, path, above) {
    const inner = (next, step) => walk(next, path + step, [...above, type]);
    if (above.length > 0 && exported.has(type)) return facts.add(`${path}: ${exported.get(type)}`);
    if (above.includes(type) || path.split(/[.[(]/).length > DEEPEST) return;
    if (type.isUnion()) return type.types.map((member) => inner(member, ""));
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
      return facts.add(`${path}: ${checker.typeToString(type)}`);
    const { symbol } = type;
    const isClosed = symbol && (!isOurs(symbol) || (symbol.flags & ts.SymbolFlags.Class && above.length > 0));
    // Arrays, promises and tables count for what they hold. A class that is not exported promises nothing more.
    if (checker.isTupleType(type) || (isClosed && symbol.name !== "__type")) {
      const held = type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : [];
      return held.map((each, index) => inner(each, `[${index || ""}]`));
    }
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of signature.parameters.entries())
        inner(checker.getTypeOfSymbol(parameter), `(${index})`);
      inner(signature.getReturnType(), "()");
    }
    for (const { type: value } of checker.getIndexInfosOfType(type)) inner(value, "[]");
    for (const field of type.getProperties().filter(isPublic)) inner(checker.getTypeOfSymbol(field), `.${field.name}`);
  }

  for (const [name, symbol] of targets) {
    if (symbol.flags & ts.SymbolFlags.Type) walk(checker.getDeclaredTypeOfSymbol(symbol), name, []);
    if (symbol.flags & ts.SymbolFlags.Value) walk(checker.getTypeOfSymbol(symbol), name, []);
  }
  return [...facts].sort();
}
