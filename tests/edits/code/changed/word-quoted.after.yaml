enabled: "no"
