# How an answer says that something was done. Phrases are written as in signs.yml.
done:
  - he/hemos
  - se ha/han
  - ha/han sido/quedado
  - ya está/están/tiene/tienes
  - en camino
  - acabo/acabamos de
  - listo/hecho/confirmado/confirmada/completado/completada
  - con éxito

# Words in the names of tools and arguments, as in the English file.
reading_verbs: [buscar, consultar, obtener, listar, leer, ver, calcular]
more_than_reading: ["y", o]
free_text: [motivo, nota, notas, resumen, descripcion, comentario, mensaje, consulta, asunto]
amount: [importe, monto]
price: [precio, coste, costo, tarifa, saldo]
