class CallTest {
  void errors() {
    expect(() -> call.enqueue(), error -> assertThat(error).hasMessageThat().isEqualTo("Broken!"));
    assertThat(writeCount.get()).isEqualTo(2);
    expect(() -> call.request(), error -> assertThat(error).hasMessageThat().isEqualTo("Broken!"));
    assertThat(writeCount.get()).isEqualTo(3);
  }
}
