const name = (user?.a).b;
