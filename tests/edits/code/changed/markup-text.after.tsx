const Note = () => <p>Retries seven times</p>;
