<features/>
