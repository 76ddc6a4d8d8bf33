// The oracle for TypeScript, on its compiler (version 5, found through NODE_PATH).
const fs = require("fs");
const ts = require("typescript");
const K = ts.SyntaxKind;

const FUNCTIONS = [K.FunctionDeclaration, K.MethodDeclaration, K.Constructor, K.GetAccessor, K.SetAccessor];
const DEFINITIONS = [K.ClassDeclaration, K.InterfaceDeclaration, K.TypeAliasDeclaration, K.EnumDeclaration,
  K.PropertyDeclaration, K.ModuleDeclaration];
const STATEMENTS = [K.ExpressionStatement, K.ReturnStatement, K.ThrowStatement, K.VariableStatement];

function role(node) {
  const parent = node.parent;
  if (parent.name !== node && parent.propertyName !== node) return "id:";
  if (!ts.isVariableDeclaration(parent) && !ts.isParameter(parent) && !ts.isBindingElement(parent)) {
    return ts.isShorthandPropertyAssignment(parent) ? "id:" : "text:";
  }
  if (parent.propertyName === node) return "text:";
  return ts.isParameter(ts.getRootDeclaration(parent)) ? "arg:" : "let:";
}

function read(path) {
  const file = ts.createSourceFile(path, fs.readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const tokens = [], marks = [], sites = [];
  const at = (offset) => file.getLineAndCharacterOfPosition(offset);
  const site = (kind, node) =>
    sites.push([kind, at(node.getStart()).line + 1, at(node.getStart()).character, node.getText()]);

  function markOf(node, scope, local) {
    const within = (name) => (scope ? `${scope}.${name}` : name);
    if (local) {
      const hasOwnLines = node.parent.statements && !/\n\s*;$/.test(node.getText());
      return scope && STATEMENTS.includes(node.kind) && [hasOwnLines ? "statement" : "clause", scope];
    }
    if (FUNCTIONS.includes(node.kind)) return ["function", within(node.name?.getText() ?? "constructor")];
    if (DEFINITIONS.includes(node.kind) && node.name) return ["definition", within(node.name.getText())];
    if (!ts.isVariableStatement(node) || node.declarationList.declarations.length > 1) return null;
    const { name, initializer } = node.declarationList.declarations[0];
    return ts.isIdentifier(name) && [ts.isFunctionLike(initializer) ? "function" : "definition", within(name.text)];
  }

  function visit(node, scope, local) {
    if (ts.isParenthesizedExpression(node) || ts.isParenthesizedTypeNode(node)) {
      return visit(node.expression ?? node.type, scope, local);
    }
    if (ts.isUnionTypeNode(node) && node.types.length === 1) return visit(node.types[0], scope, local);
    if (node.kind === K.EmptyStatement || node.kind === K.SemicolonClassElement) return;
    if (ts.isCallExpression(node)) {
      const called = node.expression.name ?? node.expression;
      if (ts.isIdentifier(called)) site("call", called);
    }
    if (ts.isBinaryExpression(node)) site("operator", node.operatorToken);
    if (ts.isNumericLiteral(node)) site("number", node);
    if (ts.isStringLiteral(node)) site("string", node);

    if (ts.isIdentifier(node)) return void tokens.push(role(node) + node.text);
    if (ts.isStringLiteralLike(node)) return void tokens.push("text:" + node.text);
    if (ts.isJsxText(node)) return void tokens.push(...node.text.split(/\s+/).filter(Boolean));
    if (ts.isShorthandPropertyAssignment(node)) {
      return void tokens.push(K[K.PropertyAssignment], "text:" + node.name.text, "id:" + node.name.text, ")");
    }
    const start = tokens.length, mark = markOf(node, scope, local);
    tokens.push(K[node.kind]);
    if (node !== file && node.text !== undefined) tokens.push(node.text);
    if (node.operator ?? node.token) tokens.push(K[node.operator ?? node.token]);
    if (ts.isVariableDeclarationList(node)) tokens.push(String(node.flags & ts.NodeFlags.BlockScoped));
    if (ts.isBindingElement(node) && !node.propertyName && ts.isObjectBindingPattern(node.parent)) {
      tokens.push("text:" + node.name.text);
    }
    const inner = mark ? mark[1] : scope;
    ts.forEachChild(node, (child) => void visit(child, inner, local || ts.isFunctionLike(node)));
    tokens.push(")");
    if (mark) marks.push([...mark, at(node.getStart()).line + 1, at(node.end).line + 1, start, tokens.length]);
  }

  visit(file, "", false);
  return file.parseDiagnostics.length ? null : { tokens, marks, sites };
}

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) console.log(JSON.stringify(read(path)));
