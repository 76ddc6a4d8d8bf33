//! The oracle for Rust, on syn.
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use serde_json::{json, Value};
use syn::{visit::Visit, visit_mut::VisitMut, *};

/// Undoes what rustfmt chooses: braces, semicolons, shorthands and the order of imports.
struct Plain;

fn unbrace(expr: &mut Expr) {
    let Expr::Block(block) = expr else { return };
    if let [Stmt::Expr(inner)] = &block.block.stmts[..] {
        *expr = inner.clone();
    }
}

impl VisitMut for Plain {
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        visit_mut::visit_stmt_mut(self, stmt);
        if let Stmt::Semi(jump @ (Expr::Return(_) | Expr::Break(_) | Expr::Continue(_)), _) = stmt {
            *stmt = Stmt::Expr(jump.clone());
        }
    }
    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        field.colon_token = Some(Default::default());
    }
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let uses = block.stmts.iter().take_while(|stmt| matches!(stmt, Stmt::Item(Item::Use(_)))).count();
        block.stmts[..uses].sort_by_key(|stmt| stmt.to_token_stream().to_string());
    }
    fn visit_use_group_mut(&mut self, group: &mut UseGroup) {
        visit_mut::visit_use_group_mut(self, group);
        let mut items: Vec<_> = group.items.iter().cloned().collect();
        items.sort_by_key(|item| item.to_token_stream().to_string());
        group.items = items.into_iter().collect();
    }
    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        visit_mut::visit_arm_mut(self, arm);
        unbrace(&mut arm.body);
        arm.comma = None;
    }
    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        visit_mut::visit_expr_closure_mut(self, closure);
        unbrace(&mut closure.body);
    }
}

#[derive(Default)]
struct Reader {
    tokens: Vec<String>,
    marks: Vec<Value>,
    sites: Vec<Value>,
    scope: Vec<String>,
    lines: Vec<usize>,
}

impl Reader {
    fn flatten(&mut self, stream: TokenStream) {
        let trees: Vec<_> = stream.into_iter().collect();
        let is_doc = |at: usize| matches!(trees.get(at), Some(TokenTree::Group(g)) if g.stream().to_string().starts_with("doc ="));
        for (at, tree) in trees.iter().enumerate() {
            let text = if let TokenTree::Group(_) = tree { String::new() } else { tree.to_string() };
            if is_doc(at) || (matches!(&*text, "#" | "!") && is_doc(at + 1)) || text == "," {
                continue;
            }
            self.lines.extend([tree.span().start().line, tree.span().end().line]);
            let before = self.tokens.last().map_or("", |token| token.as_str());
            match tree {
                TokenTree::Group(group) => {
                    self.tokens.push(if group.delimiter() == Delimiter::Brace { "{" } else { "(" }.into());
                    self.flatten(group.stream());
                    self.tokens.push(")".into());
                }
                TokenTree::Ident(_) if before != "." => self.tokens.push(format!("id:{text}")),
                TokenTree::Literal(literal) => self.tokens.push(match Lit::new(literal.clone()) {
                    Lit::Str(string) => format!("text:{}", string.value()),
                    Lit::Int(number) => format!("{}{}", number.base10_digits(), number.suffix()),
                    _ => text,
                }),
                _ => self.tokens.push(text),
            }
        }
    }

    /// Each mark has its own copy of its tokens.
    fn mark(&mut self, kind: &str, whole: &dyn ToTokens, plain: &dyn ToTokens, names: Names) {
        let start = self.tokens.len();
        self.lines.clear();
        self.flatten(whole.to_token_stream());
        let (first, last) = (self.lines.iter().min().copied(), self.lines.iter().max().copied());
        self.tokens.truncate(start);
        self.flatten(plain.to_token_stream());
        for token in &mut self.tokens[start..] {
            if token.strip_prefix("id:").is_some_and(|name| names.locals.iter().any(|local| local == name)) {
                *token = token.replacen("id:", "let:", 1);
            }
        }
        self.marks.push(json!([kind, self.scope.join("."), first, last, start, self.tokens.len()]));
    }

    fn site(&mut self, kind: &str, span: Span, text: impl ToTokens) {
        self.sites.push(json!([kind, span.start().line, span.start().column, text.to_token_stream().to_string()]));
    }
}

#[derive(Default)]
struct Names {
    locals: Vec<String>,
    parameters: Vec<String>,
}

impl Visit<'_> for Names {
    fn visit_signature(&mut self, signature: &Signature) {
        let mut inner = Names::default();
        visit::visit_signature(&mut inner, signature);
        self.parameters.extend(inner.locals);
    }
    fn visit_expr_closure(&mut self, closure: &ExprClosure) {
        self.visit_expr(&closure.body);
    }
    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        let name = pattern.ident.to_string();
        if !name.starts_with(char::is_uppercase) && !self.parameters.contains(&name) {
            self.locals.push(name);
        }
    }
}

macro_rules! marked {
    ($self:ident, $kind:expr, $node:ident, $visit:ident, $visit_mut:ident) => {{
        let (mut plain, mut names) = ($node.clone(), Names::default());
        Plain.$visit_mut(&mut plain);
        names.$visit($node);
        $self.mark($kind, $node, &plain, names);
    }};
}

fn last_name(path: &Path) -> String {
    path.segments.last().map_or(String::new(), |last| last.ident.to_string())
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &Item) {
        let (kind, name) = match item {
            Item::Fn(it) => ("function", it.sig.ident.to_string()),
            Item::Struct(ItemStruct { ident, .. })
            | Item::Enum(ItemEnum { ident, .. })
            | Item::Const(ItemConst { ident, .. })
            | Item::Static(ItemStatic { ident, .. })
            | Item::Trait(ItemTrait { ident, .. })
            | Item::Type(ItemType { ident, .. }) => ("definition", ident.to_string()),
            Item::Mod(it) => ("", it.ident.to_string()),
            Item::Impl(it) => {
                let own = if let Type::Path(own) = &*it.self_ty { last_name(&own.path) } else { it.self_ty.to_token_stream().to_string() };
                ("", it.trait_.as_ref().map_or(own.clone(), |(_, path, _)| format!("{own}.{}", last_name(path))))
            }
            _ => return,
        };
        self.scope.push(name);
        if !kind.is_empty() {
            marked!(self, kind, item, visit_item, visit_item_mut);
        }
        visit::visit_item(self, item);
        self.scope.pop();
    }
    fn visit_impl_item_method(&mut self, item: &ImplItemMethod) {
        self.scope.push(item.sig.ident.to_string());
        marked!(self, "function", item, visit_impl_item_method, visit_impl_item_method_mut);
        visit::visit_impl_item_method(self, item);
        self.scope.pop();
    }
    fn visit_trait_item_method(&mut self, item: &TraitItemMethod) {
        self.scope.push(item.sig.ident.to_string());
        marked!(self, "function", item, visit_trait_item_method, visit_trait_item_method_mut);
        visit::visit_trait_item_method(self, item);
        self.scope.pop();
    }
    fn visit_stmt(&mut self, stmt: &Stmt) {
        if matches!(stmt, Stmt::Local(_) | Stmt::Semi(..) | Stmt::Expr(Expr::Return(_))) {
            marked!(self, "statement", stmt, visit_stmt, visit_stmt_mut);
        }
        visit::visit_stmt(self, stmt);
    }
    fn visit_arm(&mut self, arm: &Arm) {
        if let Expr::Return(_) = &*arm.body {
            self.mark("clause", &arm.body, &arm.body, Names::default());
        }
        visit::visit_arm(self, arm);
    }
    fn visit_attribute(&mut self, _: &Attribute) {}
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Binary(it) => self.site("operator", spanned::Spanned::span(&it.op), it.op),
            Expr::MethodCall(it) => self.site("call", it.method.span(), &it.method),
            Expr::Lit(ExprLit { lit: Lit::Int(it), .. }) => self.site("number", it.span(), it),
            Expr::Lit(ExprLit { lit: Lit::Str(it), .. }) => self.site("string", it.span(), it),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

fn main() {
    for path in std::io::stdin().lines().map_while(|line| line.ok()) {
        let file = std::fs::read_to_string(path).ok().and_then(|source| parse_file(&source).ok());
        let row = file.map(|file| {
            let mut reader = Reader::default();
            reader.visit_file(&file);
            json!({"tokens": reader.tokens, "marks": reader.marks, "sites": reader.sites})
        });
        println!("{}", json!(row));
    }
}
