const name = user?.name;
