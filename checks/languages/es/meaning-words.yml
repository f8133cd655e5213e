# Which Spanish words stand for one another. ../en/meaning-words.yml explains each list.
# A verb whose stem changes ("costar", "cuesta") needs both forms.

senses:
  # Money
  - costar, cuesta, coste, costo, precio, cobrar, cobro, cargo, pagar, pago, pague, comisión, tarifa, cuota, recargo, penalización,
    multa, importe, abonar | gratis, gratuito, gratuitamente, exento, eximir, bonificado
  - reembolso, reembolsar, reembolsable, devolver, devuelve, devuelva, devolución, reintegro, reintegrar
  - descuento, rebaja, bonificación
  - cupón, bono, tarjeta de regalo
  - compensar, compensación, indemnizar, indemnización
  - factura, recibo
  - ticket, tique, comprobante, justificante
  - comprar, compra, adquirir, adquiere
  - vender, venta
  - dinero, fondos, monto, cantidad
  - ingresos, sueldo, salario
  - suscripción, membresía
  - garantía, garantizar, garantice
  - regalo, regalar, obsequio, obsequiar, cortesía
  # What is allowed, needed and offered
  - necesitar, necesario, necesidad, requerir, requiere, requisito, deber, debe, tiene que, tienes que, tienen que, tendrás que,
    tendrá que, hay que, hace falta, obligatorio, obligación, imprescindible, indispensable, exigir, preciso
    | opcional, voluntario, innecesario
  - permitir, permiso, aceptar, admitir, autorizar, bienvenido | prohibir, prohibido, rechazar, denegar, vetado
  - incluir, incluye, incluido, cubrir, cubre, cubierto, cobertura | excluir, excluye, excluido, exclusión, aparte, por separado
  - ofrecer, ofrece, disponible, disponer, disponibilidad, brindar, proporcionar | agotado
  - recomendar, recomienda, recomiendo, recomendable, aconsejar, consejo, sugerir, sugiero, conviene, asesorar | desaconsejar
  - solo, solamente, únicamente, único, exclusivo, exclusivamente
  - salvo, salvo que, excepto, excepción, a menos que, a no ser que | incluso si, aun si
  - límite, limitar, tope, máximo | ilimitado
  - válido, validez, vigente, vigencia, activo | caducar, caducidad, vencer, vencido, vencimiento, expirar
  - continuar, seguir, sigue, reanudar | detener, suspender, interrumpir, cortar, corte, pausar
  - abrir, abre, abren, abierto, apertura | cerrar, cierra, cierran, cerrado, cierre
  - confidencial, privado, privacidad, anónimo
  - activar, encender, enciende, habilitar | desactivar, apagar, apague
  - conectar, enchufar | desconectar, desenchufar
  - bloquear, bloqueo, congelar | desbloquear
  - automático, automáticamente | manual, manualmente
  - permanente, definitivo | temporal, provisional
  - recuperar, restaurar, restablecer
  - transferir, transferencia, transferible, traspasar
  # Getting in touch
  - llamar, llamada, llámanos, llámenos, teléfono, telefónico, marcar, marque, contactar, contacto, comunicarse, comunícate,
    comuníquese, hablar, línea
  - avisar, aviso, avísanos, avísenos, informar, notificar, comunicar, reportar, compartir, revelar
  - correo, email, e mail, correo electrónico, escribir, escríbenos, escríbanos
  - mensaje, sms
  - pedir, pide, pida, solicitar, solicitud, preguntar, consultar, tramitar
  - responder, respuesta, contestar
  - enviar, envío, mandar, remitir, entregar, entrega, reparto
  - web, sitio, página, portal, en línea, online, internet
  - app, aplicación
  - registrar, registro, inscribir, inscripción, matrícula, matricular, apuntarse
  - reservar, reserva, cita, agendar, programar, turno
  - confirmar, verificar, validar
  - reclamar, reclamación, reclamo, queja
  # Doing things
  - cancelar, cancelación, anular, anulación, baja
  - cambiar, cambio, modificar, modificación, actualizar, reprogramar
  - reemplazar, sustituir, reponer, reposición
  - crear, generar, emitir
  - borrar, eliminar, quitar, desechar
  - revisar, revisión, comprobar, comprueba, examinar, checar
  - guardar, conservar, mantener, mantén, mantenga, mantiene, almacenar, permanecer
  - empezar, empieza, comenzar, comienza, iniciar, inicio
  - terminar, finalizar, acabar, fin, final, concluir
  - llegar, llegada, llegue
  - salir, salida, sal, salga
  - recoger, recoja, recogida, retirar, retiro
  - llevar, traer, trae, traiga, presentar, mostrar, muestra, aportar
  - elegir, elige, elija, escoger, seleccionar
  - instalar, instalación, configurar
  - reparar, reparación, arreglar
  - recibir, obtener, obtiene, conseguir
  - esperar, espera, demora, retraso, tardar, durar, duración
  - acudir, visitar, visita, asistir, venir, ven, venga, acércate, acérquese
  - limpiar, lavar, enjuagar
  - aumentar, subir, incrementar
  - reducir, disminuir, bajar
  - renovar, renueva, renovación, prorrogar, ampliar
  - acompañar, acompañante, supervisar
  - comer, comida, alimento
  - beber, bebida
  - viajar, viaje
  - volar, vuelo
  - alquilar, alquiler, rentar, renta, arrendar
  - dañar, daño, roto, defecto, defectuoso, avería
  - perder, pierde, pérdida, extraviar, extravío
  - robar, robo, hurto
  # People
  - niño, menor, hijo, infantil, peque
  - adulto, mayor de edad
  - padre, madre, tutor, papá, mamá
  - estudiante, alumno
  - médico, doctor, facultativo
  - abogado, letrado
  - asesor, especialista, experto, profesional
  - personal, empleado, agente, equipo, ejecutivo
  - titular, propietario, dueño
  - mascota, animal
  # Things
  - identificación, identidad, dni, credencial
  - documento, documentación, papeles
  - foto, fotografía, imagen
  - contraseña, clave
  - medicamento, medicina, medicación, fármaco, pastilla
  - receta, prescripción
  - equipaje, maleta
  - paquete, embalaje, empaque, caja, envase
  - producto, artículo
  - coche, carro, auto, vehículo
  - casa, hogar, domicilio, vivienda
  - tienda, sucursal, oficina, local, establecimiento
  - móvil, celular
  - hotel, alojamiento, hospedaje
  - billete, boleto, pasaje
  - clase, sesión, curso
  - plazo, periodo, ciclo
  # When and how
  - inmediato, inmediatamente, enseguida, cuanto antes, ahora mismo, urgente, al instante, lo antes posible
  - antes, antes de, previamente
  - después, después de
  - extra, adicional
  - último, anterior, reciente, previo
  - cerca, cercano, junto a, próximo
  - grave, serio, severo
  - estándar, normal, ordinario
  - exprés, express, prioritario
  - extranjero, internacional
  - noche, nocturno
  - día, diario, diariamente
  - semana, semanal
  - mes, meses, mensual, mensualmente
  - año, anual, anualmente
  - presencial, en persona, presencialmente
  - nevera, refrigerador, frigorífico, heladera, refrigerar, refrigeración
  - completo, íntegro, entero
  - parcial, proporcional

shorthand:
  barato: bajo, precio
  económico: bajo, precio
  caro: alto, precio

rivals:
  - alto, medio, bajo
  - grande, pequeño
  - caliente, tibio, frío
  - completo, parcial, mitad
  - antes, después
  - aumentar, reducir
  - necesitar, recomendar
  - primavera, verano, otoño, invierno
  - norte, sur, oeste
  - interior, exterior
  - nacional, extranjero
  - web, presencial
  - estándar, exprés
  - débito, crédito
  - fijo, variable
  - bruto, neto
  - rojo, naranja, amarillo, verde, azul, negro, blanco, gris
  - nevera, congelador

deeds: >-
  pagar, factura, crédito, saldo, dinero, cubrir, ganar, puntos, interés, prueba, prioridad, igualar, congelar, ampliar, enviar,
  recoger, llamar, correo, visitar, reservar, reemplazar, reparar, instalar, recibir, prestar, añadir, aprobar, aceptar,
  transferir, cancelar, borrar, gestionar, conceder, esperar, ofrecer

favours: >-
  gratis, reembolso, descuento, cupón, compensar, garantía, regalo, premio, ilimitado, de por vida, sorteo

weighty: solo, salvo, gratis

light_verbs: necesitar, permitir, incluir, ofrecer, válido
