const header = css`
  a:hover {
    color: ${blue};
    margin: 0 auto;
  }
`;
