class Client
  def send(url, retries: 7)
  end
end
