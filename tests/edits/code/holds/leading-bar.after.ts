type Method = 
  | "get"
  | "put";
