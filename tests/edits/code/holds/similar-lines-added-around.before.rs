fn main() {
    render(&variables, "assets/manual/page.1.in", out.join("assets/manual/page.1"));
    «render(&variables, "assets/completions/tool.fish.in", out.join("assets/completions/tool.fish"));»
    finish(variables)
}
