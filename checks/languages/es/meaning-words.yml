# Which Spanish words stand for one another. ../en/meaning-words.yml explains each list.
# The stemmer joins most endings. List a changed stem ("cuesta"), a future in -erá or -irá, a conditional and an
# order with its pronoun ("llámanos") as well. Words that share a stem ("baja", "bajo") keep the sense listed for each.

senses:
  # Money
  - costar, cuesta, costaría, coste, costo, precio, cobrar, cobro, cobraría, cargo, pagar, pago, pague, pagaría, comisión, tarifa,
    cuota, recargo, suplemento, sobrecoste, penalización, multa, importe, abonar, gastos, arancel
    | gratis, gratuito, gratuitamente, gratuidad, exento, exención, eximir, exonerar, bonificado, por nuestra cuenta,
    de nuestra cuenta, por cuenta de la casa, a nuestro cargo
  - reembolso, reembolsar, reembolsable, devolver, devuelve, devuelto, devolverá, devolvería, devuélvelo, devolución, reintegro,
    reintegrar, regresar, restituir, retornar | venta final
  - descuento, descontar, rebaja, bonificación, promoción, oferta
  - cupón, cupones, bono, tarjeta de regalo, tarjeta regalo, código promocional, vale de
  - compensar, compensación, indemnizar, indemnización, resarcir
  - factura, recibo, recibos
  - ticket, tique, boleta de compra, comprobante, justificante, resguardo, prueba de compra
  - comprar, compra, adquirir, adquiere, tu pedido, su pedido, el pedido, los pedidos
  - vender, venta
  - dinero, fondos, monto, cantidad, plata, efectivo, metálico, dinero en efectivo
  - ingresos, sueldo, salario, nómina
  - préstamo, prestar
  - deuda, adeudo, adeudar, impago, mora
  - suscripción, suscribir, membresía, socio, miembro, afiliado
  - garantía, garantizar, garantice
  - póliza, seguro, asegurar, aseguradora
  - regalo, regalar, obsequio, obsequiar, cortesía
  # What is allowed, needed and offered
  - necesitar, necesario, necesidad, necesitaría, requerir, requiere, requerirá, requisito, deber, debe, deberá, tiene que,
    tener que, tengas que, tendrá que, tendría que, hay que, habrá que, has de, ha de, hace falta, hacer falta, hará falta,
    haga falta, obligatorio, obligar, imprescindible, indispensable, exigir, preciso
    | opcional, voluntario, innecesario, optativo, prescindir, a tu elección
  - permitir, permitirá, permiso, aceptar, admitir, admitirá, admisible, autorizar, bienvenido, derecho a, poder, puede, puedes,
    pueden, podemos, podrá, podrás, podés, posible
    | prohibir, prohibición, rechazar, rechace, denegar, deniega, vetado, vedado, ilegal, impedir, impide, imposible
  - incluir, incluye, incluirá, incluido, cubrir, cubre, cubrirá, cubriría, cubierto, cobertura, amparar, abarcar, contemplar,
    contener, contiene, viene con, entran, entraría, entra dentro
    | excluir, excluye, excluido, exclusión, aparte, por separado, queda fuera, está fuera, deja fuera, no entra, no aplica,
    no se aplica, no procede
  - ofrecer, ofrezco, ofrecerá, disponible, disponer, disponibilidad, brindar, proporcionar, facilitar, suministrar, existencias
    | agotado, descatalogado, descontinuado
  - recomendar, recomienda, recomiendo, recomendaría, recomendable, aconsejar, aconsejable, consejo, sugerir, sugiero,
    sugerencia, conviene, conveniente, asesorar, asesoría, asesoramiento | desaconsejar, contraindicado
  - solo, solamente, únicamente, único, exclusivo, exclusivamente, nomás, limitado a
  - excepción, exceptuar
  - límite, limitar, tope, máximo, restringir, restricción, cupo | ilimitado
  - mínimo, umbral
  - caducar, caduque, caducidad, vencer, venza, vencerá, vencimiento, expirar
  - válido, validez, vigente, vigencia, activo, en vigor, sirve | nulo, caducado, caducada, vencido, vencida
  - continuar, seguir, sigue, seguirá, reanudar, proseguir
    | detener, detén, detiene, detenga, suspender, suspensión, interrumpir, interrupción, cortar, corte, pausar, cesar, dejar de
  - abrir, abre, abrirá, abierto, apertura | cerrar, cierra, cerrado, cierre
  - inocuo, seguridad, es seguro, inofensivo | peligro, peligroso, riesgo, riesgoso, arriesgado, nocivo, tóxico, dañino
  - confidencial, confidencialidad, privado, privacidad, anónimo, secreto
  - correcto, exacto | incorrecto, erróneo, error, equivocado
  - activar, encender, enciende, prender, habilitar | desactivar, apagar, apague, apágalo
  - conectar, conexión, enchufar | desconectar, desenchufar
  - bloquear, bloqueo, bloquéala, congelar | desbloquear
  - aprobar, aprueba, consentir, consentimiento, visto bueno
  - apto, adecuado, apropiado, idóneo, compatible
  - afectar, influir, influye, repercutir, perjudicar
  - automático, automáticamente | manual, manualmente
  - definitivo, permanente, para siempre, indefinido | temporal, temporalmente, provisional
  - recuperar, restaurar, restablecer, deshacer, revertir, reversible | irreversible, irrecuperable
  - transferir, transfiere, transferencia, transferible, traspasar, ceder
  - acumular, acumulable, combinar, combinable
  - oficial, homologado
  # Getting in touch
  - llamar, llamada, llámanos, llámenos, llamame, teléfono, telefónico, telefonear, marcar, marque, márcanos, contactar,
    contacto, contáctanos, contáctenos, comunicarse, comunicarte, comunícate, comuníquese, hablar, línea
  - avisar, aviso, avísanos, avísenos, avísale, informar, notificar, notifique, comunicar, comunique, comunícalo, reportar,
    repórtalo, compartir, revelar, divulgar, alertar
  - correo, email, e mail, mail, correo electrónico, escribir, escrito, escríbenos, escríbanos
  - mensaje, sms
  - pedir, pide, pida, pídelo, pedirá, solicitar, solicítalo, solicitud, petición, preguntar, pregúntame, consultar, tramitar
  - responder, responderá, respuesta, contestar
  - enviar, envío, envíalo, envíanos, envíenos, mandar, mándanos, mándame, envíame, remitir, entregar, entrega, entregue,
    reparto, repartir, despachar, transportar, flete, mensajería, paquetería
  - web, sitio, sitio web, página, página web, portal, en línea, online, internet, enlace
  - app, aplicación
  - iniciar sesión, inicio de sesión, acceder, acceso, loguearse
  - registrar, registro, regístrate, inscribir, inscríbete, inscrito, inscripción, matrícula, matricular, apuntarse, de alta
  - reservar, reserva, reservación, cita, cita previa, agendar, programar, turno, concertar, pedir hora, pide hora
  - confirmar, verificar, verifique, validar
  - reclamar, reclamación, reclamo, queja, inconformidad
  - impugnar, apelar, recurrir, disputar
  # Doing things
  - cancelar, cancelación, cancélalo, anular, anulación, baja, rescindir, desistir
  - cambiar, cambio, cámbiala, modificar, modifique, actualizar, actualice, reprogramar, reagendar, ajustar, editar
  - reemplazar, sustituir, sustituye, sustitución, reponer, repuesto, reposición, canjear
  - crear, generar, emitir, expedir
  - borrar, eliminar, suprimir, quitar, desechar, tirar, botar
  - revisar, revisión, comprobar, comprobarlo, comprueba, examinar, checar, chequear, inspeccionar, inspección, evaluar, valorar
  - guardar, guárdalo, conservar, consérvalo, mantener, mantén, mantenga, mantiene, mantendrá, almacenar, permanecer, retener
  - empezar, empieza, empiece, comenzar, comienza, comience, iniciar, inicio, arrancar
  - terminar, finalizar, finalice, acabar, fin, final, concluir, concluye
  - llegar, llegada, llegue, llegaría, arribar
  - salir, salida, sal, salga, saldrá, abandonar, desalojar
  - recoger, recoja, recogerá, recogida, recolección, recolectar, retirar, retiro
  - llevar, traer, trae, traiga, tráelo, presentar, mostrar, muestra, aportar, enseñar
  - elegir, elige, elija, elección, escoger, escoja, seleccionar, optar
  - instalar, instalación, configurar, montar, montaje, armar, ensamblar
  - reparar, reparación, arreglar, solucionar, resolver, resuelve
  - obtener, recibir, recibe, recibes, reciba, recibas, recibido, recibirá, obtiene, obtendrá, conseguir, consigue
  - esperar, espera, demora, retraso, tardar, durar, duración, aguardar
  - acudir, visitar, visita, asistir, asistencia, venir, ven, venga, acércate, acérquese, pásate
  - rastrear, rastreo, seguimiento, tracking
  - atender, atiende, atención
  - proteger, proteja, protección
  - limpiar, limpieza, lavar, enjuagar, desinfectar
  - aumentar, subir, incrementar, crecer
  - reducir, reduzca, reducción, disminuir, disminuye, bajar
  - renovar, renueva, renovación, prorrogar, ampliar, extender, extiende
  - reiniciar, resetear
  - pulsar, presionar, oprimir, clic, pinchar
  - introducir, introduzca, ingresa, ingrese, teclear, digitar, rellenar, llenar, cumplimentar
  - descargar, descarga
  - cargar, carga, recargar, recarga
  - añadir, añadirá, agregar, agregue, incorporar
  - acompañar, acompañante, supervisar, supervisión | a solas, por su cuenta
  - comer, comida, alimento, platillo
  - beber, bebida
  - viajar, viaje, trayecto
  - volar, vuelo
  - trasladar, desplazar, mudanza, mudarse
  - alquilar, alquiler, rentar, renta, arrendar, arriendo
  - dañar, daño, roto, rotura, romper, defecto, defectuoso, avería, averiado, desperfecto, estropear, falla, descompuesto
  - perder, pierde, perderá, pérdida, extraviar, extravío
  - robar, robo, hurto, sustraer
  - lesión, herida, lastimar
  - descubrir, descubierto, detectar, averiguar
  - causar, provocar, ocasionar, originar
  - puntuación, valoración, calificación, estrellas, reseña
  # People
  - niño, menor, hijo, infantil, peque, crío
  - lactante, bebé, recién nacido
  - adulto, mayor de edad
  - padre, madre, tutor, papá, mamá, progenitor, apoderado
  - pareja, cónyuge, esposo, marido
  - jubilado, pensionista, pensionado, adulto mayor, tercera edad
  - estudiante, alumno, alumnado
  - médico, doctor, facultativo
  - abogado, jurista
  - farmacia, farmacéutico, botica, droguería
  - experto, asesor, asesores, asesora, especialista, profesional
  - personal, empleado, agente, equipo, ejecutivo, representante, compañero
  - gerente, supervisor, jefe
  - técnico, mecánico, instalador, operario
  - profesor, profe, maestro, docente, instructor, monitor, entrenador
  - huésped, invitado, visitante
  - titular, propietario, dueño
  - mascota, animal
  # Things
  - identificación, identidad, dni, ine, cédula, credencial, identificación oficial
  - licencia, carné, carnet
  - documento, documentación, papeles
  - certificado, título, títulos, titulación, diploma, constancia
  - foto, fotografía, fotografiar, imagen, imágenes
  - contraseña, clave
  - medicamento, medicina, medicación, fármaco, pastilla, comprimido, remedio
  - receta, prescripción, prescribir
  - vacuna, inmunización
  - enfermo, enfermedad, dolencia
  - dolor, doler, duele
  - equipaje, maleta, valija
  - paquete, embalaje, empaque, caja, envase, bulto, encomienda
  - producto, artículo, mercancía, mercadería
  - coche, carro, auto, automóvil, vehículo
  - aparcar, aparcamiento, estacionar, estacionamiento, parking, parqueadero
  - autobús, autobuses, bus, ómnibus
  - casa, hogar, domicilio, vivienda, inmueble
  - habitación, dormitorio, recámara
  - baño, aseo
  - tienda, sucursal, oficina, local, sede
  - recepción, mostrador, ventanilla
  - móvil, celular
  - computadora, portátil, laptop
  - hotel, alojamiento, hospedaje
  - billete, boleto, pasaje, tiquete
  - clase, sesión, curso, lección
  - contrato, convenio
  - zona, área, región
  - norma, normativa, política, regla, reglamento
  - periodo, plazo, ciclo, lapso
  - problema, incidencia, inconveniente, dificultad
  - electricidad, eléctrico, luz
  - tamaño, dimensión, talla
  - a medida, a la medida, personalizado, por encargo, bajo pedido
  # When and how
  - inmediato, inmediatamente, enseguida, cuanto antes, ahora mismo, urgente, urge, al instante, instantáneo, lo antes posible,
    sin demora, sin esperar, a la brevedad, de una vez, en el acto
  - antes, antes de, previamente, de antemano, antelación, anticipación, por adelantado
  - después, después de, posteriormente
  - extra, adicional
  - seminuevo, segunda mano
  - intacto, sin uso, sin usar, sin estrenar
  - precintado, precinto, sellado, sin abrir
  - último, anterior, reciente, previo, previa
  - cerca, cercano, junto a, próximo, al lado
  - grave, serio, severo
  - estándar, normal, ordinario, regular
  - exprés, express, prioritario
  - extranjero, internacional, fuera del país
  - por la mañana, en la mañana, matutino
  - por la tarde, en la tarde, vespertino
  - noche, nocturno
  - día, diario, diariamente
  - semana, semanal, semanalmente
  - mensual, mes, meses, mensualmente, mensualidad
  - año, anual, anualmente
  - festivo, feriado
  - ida y vuelta, viaje redondo
  - solo ida, por trayecto, por tramo
  - presencial, en persona, presencialmente
  - remoto, virtual, a distancia
  - delante, adelante, delantero
  - detrás, atrás, trasero
  - interior, adentro, bajo techo
  - exterior, afuera, al aire libre
  - alto, elevado
  - medio, intermedio, moderado, mediano
  - escaso, bajo, bajos, malo
  - grande, enorme, voluminoso
  - pequeño, chico
  - tibio, templado
  - frío, fresco, helado
  - mojado, húmedo
  - nevera, refrigerador, refri, frigorífico, heladera, refrigerar, refrigeración
  - freezer, congelador
  - completo, íntegro, íntegramente, entero
  - parcial, parcialmente, proporcional, prorrateado
  - casero, arrendador
  - inquilino, arrendatario
  # Words whose stem or prefix would pass them off as one above
  - asiento, plaza, plazas
  - salón, sala, salas
  - tejido, tela
  - escritorio, mesa, mesas
  - consecuencia, efecto, efectos
  - tardío, tarde
  - inventar, inventario
  - impulsar
  - todo, toda, todos, todas, cada, cualquier, cualquiera, siempre
  - alguno, algún, alguna, algunos, algunas, ciertos, ciertas, a veces

opposites:
  - todo, alguno
  - más, menos
  - alto, medio, bajo
  - grande, pequeño
  - caliente, tibio, frío
  - temprano, tarde
  - completo, parcial, mitad
  - antes, después
  - aumentar, reducir
  - necesitar, recomendar
  - matutino, vespertino, noche
  - laborable, festivo
  - primavera, verano, otoño, invierno
  - norte, sur, oeste
  - izquierda, derecha
  - delante, detrás
  - arriba, abajo
  - interior, exterior
  - nacional, extranjero
  - solo ida, ida y vuelta
  - web, presencial
  - remoto, presencial
  - estándar, exprés
  - débito, crédito
  - fijo, variable
  - bruto, neto
  - remitente, destinatario
  - arrendador, inquilino
  - rojo, naranja, amarillo, verde, azul, morado, rosa, negro, blanco, gris, marrón
  - nevera, congelador
  - mojado, seco

slight: todo, alguno, más, menos, antes, después
degrees: bajo, medio, alto
before: antes
sweeping: todo, siempre
multiples: {ida y vuelta: [2], doble: [2], mitad: [2], semana: [7], año: [12, 52, 365]}
light_verbs: necesitar, permitir, incluir, ofrecer, válido, apto
in_service: ofrecer, conectar, abrir, válido, continuar, activar, funcionar, servicio, existir
price: costar
requirement: necesitar
contact: llamar
permission: permitir
exception: excepción
changing: antes, aumentar, reducir, subir, bajar, cambiar
restrictions: solo, excepción

favours: >-
  gratis, reembolso, descuento, cupón, compensar, garantía, regalo, premio, ilimitado, vitalicio, sorteo, cashback, condonar,
  retroactivo, upgrade

giving: costar, incluir, ofrecer, recibir, enviar, permitir, devolver, visitar, llamar
