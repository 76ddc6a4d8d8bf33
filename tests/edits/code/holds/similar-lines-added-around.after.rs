fn main() {
    render(&variables, "assets/manual/page.1.in", out.join("assets/manual/page.1"));
    render(&variables, "assets/completions/tool.bash.in", out.join("assets/completions/tool.bash"));
    render(&variables, "assets/completions/tool.fish.in", out.join("assets/completions/tool.fish"));
    render(&variables, "assets/completions/_tool.ps1.in", out.join("assets/completions/_tool.ps1"));
    render(&variables, "assets/completions/tool.zsh.in", out.join("assets/completions/tool.zsh"));
    finish(variables)
}
