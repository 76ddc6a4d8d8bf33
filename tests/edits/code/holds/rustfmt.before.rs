pin Client.send
impl Client {
    fn send(&self, n: u32) -> u32 {
        let x = match n { 0 => 1, _ => { return 2 } };
        println!("{x} {}", n);
        x + 1000
    }
}
