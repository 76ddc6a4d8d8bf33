pin header
const header = css`.a .b { color: blue; }`;
