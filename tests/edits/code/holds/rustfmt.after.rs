impl Client {
    /// Sends it.
    fn send(&self, n: u32,) -> u32 {
        let count = match n { 0 => { 1 } _ => { return 2; } };
        println!("{count} {}", n,);
        count + 1_000
    }
}
