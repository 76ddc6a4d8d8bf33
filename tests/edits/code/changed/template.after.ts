const label = `a ${b} `;
