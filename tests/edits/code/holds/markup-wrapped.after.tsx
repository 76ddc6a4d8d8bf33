const Note = () => (
  <p className="a">
    Retries{" "}
    <b>five</b>{" "}
    times
  </p>
);
