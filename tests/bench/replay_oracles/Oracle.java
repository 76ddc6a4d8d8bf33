import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/** The oracle for Java, on javac's tree. */
public class Oracle extends TreeScanner<Void, String> {
  final List<Object> tokens = new ArrayList<>(), marks = new ArrayList<>(), sites = new ArrayList<>();
  final Deque<Tree> parents = new ArrayDeque<>();
  CompilationUnitTree unit;
  SourcePositions positions;
  String source;

  @Override
  public Void scan(Tree tree, String scope) {
    if (tree == null || tree instanceof EmptyStatementTree) return null;
    if (tree instanceof ParenthesizedTree inner) return scan(inner.getExpression(), scope);
    String text = text(tree), kind = null;
    Tree parent = parents.peek();
    boolean local = parents.stream().anyMatch(p -> p instanceof BlockTree || p instanceof NewClassTree);
    if (!local && (tree instanceof ClassTree || parent instanceof ClassTree) && name(tree) != null) {
      kind = tree instanceof MethodTree ? "function" : "definition";
      scope = (scope.isEmpty() ? "" : scope + ".") + name(tree);
    } else if ((parent instanceof BlockTree || parent instanceof CaseTree) && source.charAt(end(tree) - 1) == ';' && !(tree instanceof IfTree)) {
      kind = "statement";
    }
    noteSite(tree);
    int first = tokens.size();
    tokens.add(text != null ? "text:" + text : label(tree, parent));
    parents.push(tree);
    if (text == null) tree.accept(this, scope);
    parents.pop();
    tokens.add(")");
    if (kind != null && end(tree) > 0) {
      marks.add(List.of(kind, scope, line(start(tree)), line(end(tree) - 1), first, tokens.size()));
    }
    return null;
  }

  /** The value of a string, or of a sum of strings. */
  static String text(Tree tree) {
    if (tree instanceof LiteralTree literal) return literal.getValue() instanceof String value ? value : null;
    if (tree.getKind() != Tree.Kind.PLUS) return null;
    String right = text(((BinaryTree) tree).getRightOperand());
    String left = right == null ? null : text(((BinaryTree) tree).getLeftOperand());
    return left == null ? null : left + right;
  }

  static Object name(Tree tree) {
    if (tree instanceof ClassTree type) return type.getSimpleName();
    if (tree instanceof MethodTree method) return method.getName();
    return tree instanceof VariableTree variable ? variable.getName() : null;
  }

  static String label(Tree tree, Tree parent) {
    if (tree instanceof IdentifierTree identifier) return "id:" + identifier.getName();
    if (tree instanceof VariableTree) {
      boolean fixed = parent instanceof MethodTree || parent instanceof LambdaExpressionTree || parent instanceof ClassTree;
      return (fixed ? "arg:" : "let:") + name(tree);
    }
    Object detail = name(tree);
    if (tree instanceof LiteralTree literal) detail = literal.getValue();
    if (tree instanceof MemberSelectTree member) detail = member.getIdentifier();
    if (tree instanceof MemberReferenceTree member) detail = member.getName();
    if (tree instanceof ModifiersTree modifiers) detail = modifiers.getFlags();
    if (tree instanceof PrimitiveTypeTree type) detail = type.getPrimitiveTypeKind();
    if (tree instanceof ParameterizedTypeTree type) detail = type.getTypeArguments().size();
    if (tree instanceof TypeParameterTree type) detail = type.getName();
    return tree.getKind() + " " + detail;
  }

  void noteSite(Tree tree) {
    if (tree.getKind() == Tree.Kind.INT_LITERAL) site("number", start(tree), end(tree));
    if (tree.getKind() == Tree.Kind.STRING_LITERAL) site("string", start(tree), end(tree));
    if (tree instanceof BinaryTree sum) site("operator", end(sum.getLeftOperand()) + 1, start(sum.getRightOperand()) - 1);
    if (tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree member) {
      site("call", end(member) - member.getIdentifier().length(), end(member));
    }
  }

  void site(String kind, int start, int end) {
    if (0 < start && start < end) {
      sites.add(List.of(kind, line(start), start - source.lastIndexOf('\n', start) - 1, source.substring(start, end)));
    }
  }

  int start(Tree tree) { return (int) positions.getStartPosition(unit, tree); }
  int end(Tree tree) { return (int) positions.getEndPosition(unit, tree); }
  long line(int offset) { return unit.getLineMap().getLineNumber(offset); }

  static String json(Object value) {
    if (value instanceof List<?> list) return list.stream().map(Oracle::json).collect(Collectors.joining(",", "[", "]"));
    if (!(value instanceof String text)) return value.toString();
    return text.chars()
        .mapToObj(c -> c < 32 || c > 126 || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  public static void main(String[] arguments) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var files = javac.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    for (String path : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
      var errors = new DiagnosticCollector<JavaFileObject>();
      var task = (JavacTask) javac.getTask(null, files, errors, null, null, files.getJavaFileObjects(path));
      Oracle oracle = new Oracle();
      oracle.unit = task.parse().iterator().next();
      if (errors.getDiagnostics().stream().anyMatch(one -> one.getKind() == Diagnostic.Kind.ERROR)) {
        System.out.println("null");
        continue;
      }
      oracle.positions = Trees.instance(task).getSourcePositions();
      oracle.source = oracle.unit.getSourceFile().getCharContent(true).toString();
      oracle.scan(oracle.unit, "");
      System.out.printf("{\"tokens\":%s,\"marks\":%s,\"sites\":%s}%n", json(oracle.tokens), json(oracle.marks), json(oracle.sites));
    }
  }
}
