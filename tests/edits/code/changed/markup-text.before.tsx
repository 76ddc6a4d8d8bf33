pin Note
const Note = () => <p>Retries five times</p>;
