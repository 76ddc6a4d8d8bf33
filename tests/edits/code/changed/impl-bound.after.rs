impl<T> Client<T> {
    fn send(&mut self) {}
}
