pin Client.send
impl<T> Client<T> {
    fn send(&self) {}
}
